// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Young pauses reclaim public garbage, and copy survivors until they are old
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestYoungPause
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never -XX:-UseCompressedOops TestYoungPause
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertNotEquals;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;

public class TestYoungPause {
    private static final int MAX_AGE = 16;

    private static Payload survivor;
    private static Object garbage;

    public static void main(String[] args) {
        Heap.youngPause();
        survivor = Payload.create(1);
        long address = Heap.addressOf(survivor);
        Heap.youngPause();
        assertNotEquals(address, Heap.addressOf(survivor), "a young pause copies");

        Counters start = Counters.read();
        while (start.youngPausesSince() < MAX_AGE) {
            for (int i = 0; i < KB; i++) {
                garbage = new byte[KB];
            }
        }
        assertEquals(0L, start.fullPausesSince(), "full pauses");
        assertTrue(Heap.isOld(survivor), "the survivor has aged");
        survivor.verify(1);
    }
}
