// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Objects that C2 replaced by scalars come back private when a frame is deoptimised
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestDeoptimization
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestDeoptimization
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertSame;

import com.sun.management.ThreadMXBean;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Publication;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;

public class TestDeoptimization {
    private static final class Box {
        Object content;
    }

    private static Box shared;

    public static void main(String[] args) throws Throwable {
        Method method = Tier.method(TestDeoptimization.class, "wrap");
        Payload warmUpPayload = Payload.create(0);
        Tier.C2.prepare(method, () -> wrap(warmUpPayload, false));
        assertEquals(0L, bytesAllocatedByWrap(warmUpPayload), "bytes allocated by compiled code");
        Heap.youngPause();

        Payload payload = Payload.createAcrossMinor(1);
        Counters start = Counters.read();
        wrap(payload, true);
        assertFalse(WhiteBox.getWhiteBox().isMethodCompiled(method), "the method is deoptimised");
        Publication.assertHappenedSince(start, Payload.OBJECTS + 2);
        Publication.assertStaysInPlace(shared);

        assertSame(payload, Threads.inAnotherThread(() -> ((Object[]) shared.content)[0]));
        payload.verify(1);
    }

    private static void wrap(Payload payload, boolean share) {
        Box box = new Box();
        box.content = new Object[] {payload};
        synchronized (box) {
            if (share) { // Never taken during the warm-up, so C2 compiles a trap.
                Heap.minor();
                shared = box;
            }
        }
    }

    private static long bytesAllocatedByWrap(Payload payload) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        threads.getCurrentThreadAllocatedBytes(); // The first call allocates.
        long before = threads.getCurrentThreadAllocatedBytes();
        wrap(payload, false);
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
