// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Pauses go ahead while a long array of references is being cleared, no tool finds it
 *      meanwhile, and it keeps what is stored in it even if they have tenured it
 * @run main/othervm/native -agentlib:Jvmti -Xms96m -Xmx96m -XX:NumaGenLocalHeaps=never
 *      -XX:+NumaGenStressMarking TestSlicedClearingOfReferences
 * @run main/othervm/native -agentlib:Jvmti -Xms96m -Xmx96m -XX:-NumaGenVerify
 *      -XX:NumaGenLocalHeaps=always -XX:+UseCompactObjectHeaders TestSlicedClearingOfReferences
 * @run main/othervm/native -agentlib:Jvmti -Xms128m -Xmx128m -XX:-NumaGenVerify
 *      -XX:-UseCompressedOops TestSlicedClearingOfReferences
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Jvmti;

import java.util.Arrays;

public class TestSlicedClearingOfReferences {
    private static final int LONGEST = 8 * MB + 3;
    private static final int STORES = 16;
    private static final long TAG = 42;

    private static volatile boolean isAllocating;
    private static volatile int tenuredMidway;

    private record Element(int index) {}

    public static void main(String[] args) {
        Thread.ofPlatform().daemon().start(TestSlicedClearingOfReferences::keepPausing);
        for (int round = 0; tenuredMidway < 2; round++) {
            assertLT(round, 100, "rounds without a full pause in the midst of an allocation");
            for (int length : new int[] {75 * KB + 1, MB, LONGEST}) {
                Arrays.fill(new int[length], -1);
                Heap.fullPause();
                allocateAndUse(length);
            }
        }
    }

    private static void allocateAndUse(int length) {
        isAllocating = true;
        Element[] array = new Element[length];
        isAllocating = false;
        assertEquals(-1, firstSet(array), "an element that is set");
        assertFalse(
                Arrays.asList(Jvmti.objectsWithTag(TAG)).contains(array),
                "it was tagged as an array of numbers");

        for (int index = length - 1; index >= 0; index -= length / STORES) {
            array[index] = new Element(index);
        }
        Heap.youngPause();
        Heap.churn(4 * MB);
        for (int index = length - 1; index >= 0; index -= length / STORES) {
            assertEquals(new Element(index), array[index]);
        }
    }

    private static int firstSet(Element[] array) {
        for (int index = 0; index < array.length; index++) {
            if (array[index] != null) {
                return index;
            }
        }
        return -1;
    }

    /** If the array is alive before its allocation has returned, a full pause tenures it. */
    private static void keepPausing() {
        while (true) {
            if (isAllocating && Heap.used() > 4L * LONGEST) {
                Heap.youngPause();
                Jvmti.tagInstances(int[].class, TAG);
                Jvmti.tagInstances(long[].class, TAG);
                Heap.fullPause();
                tenuredMidway += isAllocating && Heap.used() > 4L * LONGEST ? 1 : 0;
            }
            Thread.onSpinWait();
        }
    }
}
