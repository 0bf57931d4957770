// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A full pause frees old garbage and slides the survivors together
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestFullPause
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestFullPause
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompactObjectHeaders -XX:NumaGenFakeNodes=2 TestFullPause
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.lang.ref.Reference;

public class TestFullPause {
    private static final int COUNT = 1000;
    private static final int FILLER = 16 * KB;

    public static void main(String[] args) {
        Payload[] survivors = new Payload[COUNT];
        byte[][] fillers = new byte[COUNT][];
        for (int seed = 0; seed < COUNT; seed++) {
            survivors[seed] = Payload.create(seed);
            fillers[seed] = new byte[FILLER];
        }
        Heap.fullPause();
        assertTrue(Heap.isOld(fillers[0]), "a full pause makes its survivors old");
        long usedBefore = Heap.used();

        // Every tenth filler stays, so that no chunk becomes free unless objects move.
        for (int i = 0; i < COUNT; i++) {
            fillers[i] = i % 10 == 0 ? fillers[i] : null;
        }
        synchronized (survivors[COUNT - 1]) {
            Heap.fullPause();
            assertTrue(Thread.holdsLock(survivors[COUNT - 1]), "a lock moves with its object");
        }

        assertGT(usedBefore - Heap.used(), COUNT * FILLER * 3L / 4, "bytes freed");
        for (int seed = 0; seed < COUNT; seed++) {
            survivors[seed].verify(seed);
        }
        Reference.reachabilityFence(fillers);
    }
}
