// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Major collections move long-lived private data to the global heap, without a pause
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -Xlog:gc+local=debug:gc.log TestMajor
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -Xlog:gc+local=debug:gc.log -XX:-UseCompressedOops TestMajor
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Publication;

public class TestMajor {
    private static final int PAYLOADS = 3000;

    public static void main(String[] args) throws Exception {
        Heap.youngPause();
        Counters start = Counters.read();

        // The chain grows at its tail, so promoted cells point to cells that were just allocated.
        Object[] head = new Object[2];
        Object[] tail = head;
        for (int seed = 0; seed < PAYLOADS; seed++) {
            tail[0] = Payload.create(seed);
            tail[1] = new Object[2];
            tail = (Object[]) tail[1];
        }

        assertGT(start.growthOf("major_collections"), 0L, "major collections");
        assertGT(start.growthOf("promoted_bytes"), 0L, "promoted bytes");
        assertEquals(0L, start.pausesSince(), "pauses");
        Publication.assertStaysInPlace(head);
        for (int seed = 0; seed < PAYLOADS; seed++) {
            ((Payload) head[0]).verify(seed);
            head = (Object[]) head[1];
        }
        GcLog.assertContains("Major: allocated \\d+K, copied \\d+K, promoted [1-9]\\d*K");
    }
}
