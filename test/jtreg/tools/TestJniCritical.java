// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An array stays in place during a JNI critical section, whoever wants to collect
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestJniCritical
 */

import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.util.Arrays;
import java.util.concurrent.Future;

@SuppressWarnings("restricted")
public class TestJniCritical {
    private static final int ROUNDS = 20;

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniCritical");
        allocateInsideCriticalSection();
        pauseDuringCriticalSections();
    }

    // JNI forbids this, but the VM does not check, and libraries do it.
    private static void allocateInsideCriticalSection() {
        Heap.youngPause();
        int[] array = new int[100];
        incrementWhilePinned(array, () -> Heap.churn(2 * MB));
        Heap.minor();
        assertAllEqual(1, array);
    }

    private static void pauseDuringCriticalSections() throws Exception {
        Future<?> pinner =
                Threads.start(
                        () -> {
                            for (int round = 0; round < ROUNDS; round++) {
                                int[] array = new int[100];
                                incrementWhilePinned(array, null);
                                assertAllEqual(1, array);
                            }
                            return null;
                        });
        while (!pinner.isDone()) {
            Heap.youngPause();
            System.gc();
        }
        pinner.get();
    }

    private static void assertAllEqual(int expected, int[] array) {
        assertTrue(Arrays.stream(array).allMatch(value -> value == expected), "writes were lost");
    }

    /** Pins the array, runs the action or else sleeps, and then increments every element. */
    private static native void incrementWhilePinned(int[] array, Runnable action);
}
