// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A pause reads one field of a card that has had one store, and misses none of several
 * @run main/othervm -Xmx256m -Xmn64m -XX:NumaGenLocalHeaps=never -XX:-NumaGenVerify -Xbatch
 *      -Xlog:gc+remset=debug:gc.log TestNotedFields
 * @run main/othervm -Xmx256m -Xmn64m -XX:NumaGenLocalHeaps=always -XX:-NumaGenVerify
 *      -XX:-UseCompressedOops -XX:TieredStopAtLevel=1 -Xlog:gc+remset=debug:gc.log TestNotedFields
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

public class TestNotedFields {
    /** At least a card's elements. It is odd, so that the stores meet every offset. */
    private static final int STRIDE = 131;

    private static final int STORES = 16 * KB;
    private static final int ROUNDS = 10;
    private static final int[][] TABLE = new int[STORES * STRIDE][];

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            makeCardsClean();
            fill(0, new AtomicInteger(), 1);
            Heap.youngPause();
            String read = GcLog.find("Dirty cards: (\\d+)K").getLast().group(1);
            assertLT(Integer.parseInt(read), STORES / 4, "kilobytes read, of a half for each card");
            check(0);

            makeCardsClean();
            AtomicInteger arrivals = new AtomicInteger();
            Thread rival = Thread.ofPlatform().start(() -> fill(1, arrivals, 2));
            fill(0, arrivals, 2);
            rival.join();
            Heap.youngPause();
            check(0);
            check(1);
        }
    }

    private static void makeCardsClean() {
        Arrays.fill(TABLE, null);
        Heap.fullPause();
    }

    /** The threads meet now and then, so that they come to the same cards at once. */
    private static void fill(int offset, AtomicInteger arrivals, int threads) {
        for (int store = 0; store < STORES; store++) {
            if (store % KB == 0) {
                arrivals.incrementAndGet();
                while (arrivals.get() < threads * (store / KB + 1)) {
                    Thread.onSpinWait();
                }
            }
            TABLE[store * STRIDE + offset] = new int[] {store};
        }
    }

    private static void check(int offset) {
        // It overwrites what a missed field would still refer to.
        Heap.churn(4 * Heap.MB);
        for (int store = 0; store < STORES; store++) {
            assertEquals(store, TABLE[store * STRIDE + offset][0], "the element");
        }
    }
}
