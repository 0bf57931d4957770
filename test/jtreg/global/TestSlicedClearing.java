// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Pauses go ahead while a long array of primitives is being cleared, and it ends up all zero
 * @run main/othervm -Xms96m -Xmx96m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=never TestSlicedClearing
 * @run main/othervm -Xms96m -Xmx96m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=always
 *      -XX:+UseCompactObjectHeaders TestSlicedClearing
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;

import java.util.Arrays;

public class TestSlicedClearing {
    private static final int LONGEST = 32 * MB + 3;
    private static final byte[] ZEROS = new byte[LONGEST];

    private static volatile boolean isAllocating;
    private static volatile boolean hasPausedMidway;

    public static void main(String[] args) {
        Thread.ofPlatform().daemon().start(TestSlicedClearing::keepPausing);
        for (int round = 0; round < 10 || !hasPausedMidway; round++) {
            assertLT(round, 500, "rounds without a pause in the midst of an allocation");
            for (int length : new int[] {300 * KB + 1, 5 * MB, LONGEST}) {
                allocateAndSoil(length);
            }
        }
    }

    private static void allocateAndSoil(int length) {
        isAllocating = true;
        byte[] array = new byte[length];
        isAllocating = false;
        assertEquals(-1, Arrays.mismatch(array, 0, length, ZEROS, 0, length), "a byte that is set");
        Arrays.fill(array, (byte) -1);
    }

    /** Three pauses in a row find the array alive before its allocation has returned. */
    private static void keepPausing() {
        for (int pauses = 0, midway = 0; ; pauses++) {
            if (pauses % 16 == 0) {
                Heap.fullPause();
            } else {
                Heap.youngPause();
            }
            midway = Heap.used() > 2L * LONGEST && isAllocating ? midway + 1 : 0;
            hasPausedMidway |= midway > 2;
            Heap.churn(64 * KB);
        }
    }
}
