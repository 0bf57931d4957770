// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Tags publish and follow their objects, and heap walks find another thread's
 *      private ones
 * @run main/othervm/native -agentlib:Jvmti -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestJvmtiHeap
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertSame;

import numagen.testlib.Counters;
import numagen.testlib.Debuggee;
import numagen.testlib.Heap;
import numagen.testlib.Jvmti;
import numagen.testlib.Payload;
import numagen.testlib.Publication;
import numagen.testlib.Threads;

public class TestJvmtiHeap {
    private static final long TAG = 42;

    private record Needle(Payload payload) {}

    public static void main(String[] args) throws Exception {
        tag();
        walk(() -> Jvmti.tagInstances(Needle.class, TAG));
        walk(() -> Jvmti.tagReachableInstances(Needle.class, TAG));
    }

    private static void tag() throws Exception {
        Heap.youngPause();
        Payload payload = Payload.createAcrossMinor(1);
        Counters start = Counters.read();
        Jvmti.setTag(payload, TAG);
        Publication.assertHappenedSince(start, Payload.OBJECTS);
        Publication.assertStaysInPlace(payload);
        Heap.youngPause();
        assertSame(payload, Threads.inAnotherThread(() -> Jvmti.objectsWithTag(TAG)[0]));
        payload.verify(1);
    }

    private static void walk(Runnable tagNeedles) throws Exception {
        Heap.fullPause();
        assertEquals(0, Jvmti.objectsWithTag(TAG).length, "tags of dead objects");

        Debuggee debuggee = new Debuggee(TestJvmtiHeap::holdNeedle);
        tagNeedles.run();
        Object[] found = Jvmti.objectsWithTag(TAG);
        assertEquals(1, found.length, "needles found");
        assertSame(found[0], debuggee.finish());
        ((Needle) found[0]).payload().verify(2);
        Jvmti.setTag(found[0], 0);
    }

    private static Object holdNeedle() {
        Needle needle = new Needle(Payload.create(2));
        Heap.minor(); // Leaves a dead copy behind, which no walk may report.
        Debuggee.halt();
        return Debuggee.afterLocalCollections(needle);
    }
}
