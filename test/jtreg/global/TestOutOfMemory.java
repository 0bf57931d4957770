// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A full heap gives OutOfMemoryError after soft references are cleared, and the
 *      program goes on
 * @run main/othervm -Xmx24m TestOutOfMemory
 * @run main/othervm -Xmx24m -XX:NumaGenLocalHeaps=always -XX:NumaGenFakeNodes=2
 *      TestOutOfMemory
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertNull;
import static jdk.test.lib.Asserts.assertThrows;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.Arrays;

public class TestOutOfMemory {
    public static void main(String[] args) {
        long heap = Runtime.getRuntime().maxMemory();
        Payload witness = Payload.create(1);
        assertThrows(OutOfMemoryError.class, () -> Arrays.fill(new byte[(int) heap], (byte) 1));

        for (int size : new int[] {KB, MB - KB}) {
            Reference<byte[]> soft = new SoftReference<>(new byte[MB]);
            assertGT(fillHeap(size), heap * 2 / 3, "bytes that fitted, in pieces of " + size);
            assertNull(soft.get(), "a soft reference after OutOfMemoryError");
            Heap.churn(2 * heap);
        }

        assertEquals(heap / 2, (long) new byte[(int) heap / 2].length, "an array of half the heap");
        witness.verify(1);
    }

    private static long fillHeap(int size) {
        long bytes = 0;
        try {
            for (Object[] hoard = null; ; bytes += size) {
                hoard = new Object[] {hoard, new byte[size]};
            }
        } catch (OutOfMemoryError expected) {
            return bytes;
        }
    }
}
