// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary What a thread has published outlives the thread and its local heap
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestThreadExit
 */

import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;

public class TestThreadExit {
    private static final Payload[] BEQUESTS = new Payload[400];

    public static void main(String[] args) throws Exception {
        Counters start = Counters.read();
        for (int i = 0; i < BEQUESTS.length; i++) {
            int seed = i;
            Thread thread = new Thread(() -> bequeath(seed));
            thread.start();
            thread.join();
        }
        assertGT(start.growthOf("surrendered_bytes"), 0L, "bytes that threads left behind");
        for (int seed = 0; seed < BEQUESTS.length; seed++) {
            BEQUESTS[seed].verify(seed);
        }
    }

    private static void bequeath(int seed) {
        Heap.churn(seed * KB);
        BEQUESTS[seed] = Payload.create(seed);
    }
}
