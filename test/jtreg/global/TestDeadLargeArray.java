// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A large array of references that dies after one pause does not keep its elements
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 TestDeadLargeArray
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

import java.lang.ref.WeakReference;

public class TestDeadLargeArray {
    private static Object[] array;

    public static void main(String[] args) {
        for (int length : new int[] {40 * KB, 100 * KB, 2000 * KB}) {
            Heap.fullPause();
            Counters start = Counters.read();
            array = new Object[length];
            Heap.youngPause();

            array[length - 1] = new Object();
            WeakReference<Object> element = new WeakReference<>(array[length - 1]);
            assertFalse(element.refersTo(null), "cleared while the array lives");
            array = null;
            Heap.youngPause();
            assertTrue(element.refersTo(null), "cleared once the array is dead");
            assertEquals(0L, start.fullPausesSince(), "full pauses");
        }
    }
}
