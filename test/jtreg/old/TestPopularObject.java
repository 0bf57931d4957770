// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An object to which all old data refers stays where it is, and its neighbours' references
 *      follow the objects that move later
 * @run main/othervm -Xms256m -Xmx256m -XX:NumaGenLocalHeaps=never -XX:MaxGCPauseMillis=1
 *      -XX:ParallelGCThreads=1 -XX:-NumaGenVerify -Xmn64m TestPopularObject
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertNE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.util.Arrays;

public class TestPopularObject {
    private static final Object[] REFERRERS = new Object[24 * MB];
    private static final byte[][] SPARSEST = new byte[2 * KB][];
    private static final byte[][] SPARSE = new byte[16 * KB][];

    public static void main(String[] args) {
        try (Marking marking = new Marking()) {
            Object[] popular = addPopularAmongGarbage();
            Arrays.setAll(SPARSE, i -> new byte[KB]);
            Heap.fullPause();
            byte[] later = SPARSE[SPARSE.length / 2];
            popular[0] = later;
            Arrays.fill(REFERRERS, popular);
            Arrays.fill(SPARSEST, null);
            Arrays.setAll(SPARSE, i -> i % 8 == 0 ? SPARSE[i] : null);
            long popularAddress = Heap.addressOf(popular);
            long laterAddress = Heap.addressOf(later);

            marking.start();
            marking.scrub();
            for (int pause = 0; pause < 200; pause++) {
                Heap.youngPause();
            }
            assertEquals(popularAddress, Heap.addressOf(popular), "the popular object's address");
            assertNE(laterAddress, Heap.addressOf(later), "the other's address");
            assertEquals(Heap.addressOf(later), Heap.addressOf(popular[0]), "its reference");
        }
    }

    private static Object[] addPopularAmongGarbage() {
        Heap.fullPause();
        Arrays.setAll(SPARSEST, i -> i < SPARSEST.length / 2 ? new byte[KB] : null);
        REFERRERS[0] = new Object[1];
        Arrays.setAll(SPARSEST, i -> SPARSEST[i] == null ? new byte[KB] : SPARSEST[i]);
        return (Object[]) REFERRERS[0];
    }
}
