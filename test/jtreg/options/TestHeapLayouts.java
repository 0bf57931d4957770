// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Every kind of collection works with each way to lay out objects and back the heap
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xmx64m
 *      -XX:+UseCompactObjectHeaders TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xmx64m
 *      -Xms64m -XX:+UseTransparentHugePages -XX:+AlwaysPreTouch TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xmx64m
 *      -XX:ObjectAlignmentInBytes=32 TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xmx64m
 *      -Xshare:off -XX:+UseNUMA TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xmx64m
 *      -XX:-UseTLAB TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xms16m
 *      -Xmx8g TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xms16m
 *      -Xmx8g -XX:HeapBaseMinAddress=40g TestHeapLayouts
 * @run main/othervm -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k -Xms16m
 *      -Xmx40g TestHeapLayouts
 */

import static jdk.test.lib.Asserts.assertSame;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Publication;
import numagen.testlib.Threads;

public class TestHeapLayouts {
    private static Payload shared;

    public static void main(String[] args) throws Exception {
        Heap.fullPause();
        Payload payload = Payload.createAcrossMinor(1);
        Counters start = Counters.read();
        shared = payload;
        Publication.assertHappenedSince(start, Payload.OBJECTS);
        Publication.assertStaysInPlace(payload);
        Heap.youngPause();
        Heap.fullPause();
        assertSame(payload, Threads.inAnotherThread(() -> shared));
        payload.verify(1);
    }
}
