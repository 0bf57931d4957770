// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Large public objects stay in place in young pauses, hold young objects and are
 *      reclaimed
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never TestLargePublicObjects
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestLargePublicObjects
 */

import static jdk.test.lib.Asserts.assertEquals;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

public class TestLargePublicObjects {
    private static final int LENGTH = 300 * KB;
    private static final int STRIDE = 10_007;

    private static Payload[] array;
    private static byte[] garbage;

    public static void main(String[] args) {
        array = new Payload[LENGTH];
        long address = Heap.addressOf(array);
        for (int round = 0; round < 3; round++) {
            for (int i = round; i < LENGTH; i += STRIDE) {
                array[i] = Payload.create(i);
            }
            Heap.youngPause();
            assertEquals(address, Heap.addressOf(array), "address after a young pause");
        }

        for (int i = 0; i < 100; i++) {
            garbage = new byte[3 * MB + i];
            assertEquals((byte) 0, garbage[2 * MB]++, "recycled memory is zeroed");
        }
        Heap.fullPause();
        for (int i = 0; i < LENGTH; i++) {
            if (i % STRIDE < 3) {
                array[i].verify(i);
            }
        }
    }
}
