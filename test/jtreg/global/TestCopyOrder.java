// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A young pause copies an array's elements in their own order, so a loop reads memory upwards
 * @run main/othervm -Xms64m -Xmx64m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=never
 *      -XX:ParallelGCThreads=1 TestCopyOrder
 */

import static jdk.test.lib.Asserts.assertGT;

import numagen.testlib.Heap;

import java.util.Arrays;

public class TestCopyOrder {
    private static final Object[] OLD = new Object[5000];

    private static Object[] young;

    public static void main(String[] args) {
        Heap.fullPause();
        assertCopiedUpwards(OLD);
        for (int length : new int[] {100, 5000}) {
            young = new Object[length];
            assertCopiedUpwards(young);
        }
    }

    private static void assertCopiedUpwards(Object[] array) {
        Arrays.setAll(array, _ -> new Object());
        Heap.youngPause();
        int upwards = 0;
        for (int i = 1; i < array.length; i++) {
            upwards += Heap.addressOf(array[i]) > Heap.addressOf(array[i - 1]) ? 1 : 0;
        }
        assertGT(upwards, array.length * 9 / 10, "steps upwards among " + array.length);
    }
}
