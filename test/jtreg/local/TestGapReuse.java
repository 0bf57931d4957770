// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary TLABs are served from the gaps between published objects, which stay intact
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestGapReuse
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Publication;

import java.util.Arrays;

public class TestGapReuse {
    private static final Payload[] PUBLISHED = new Payload[8];

    private static final int GAP = 16 * KB;

    public static void main(String[] args) {
        // Reading the counters publishes too, most of all the first time, and could crowd the
        // chunk.
        Counters.read();
        Heap.youngPause();
        Counters start = Counters.read();
        for (int seed = 0; seed < PUBLISHED.length; seed++) {
            PUBLISHED[seed] = Payload.create(seed);
            Heap.churn(GAP);
        }
        assertTrue(allocatesBetweenPublishedObjects(), "a new object lands in a gap");
        Publication.assertHappenedSince(start, PUBLISHED.length * Payload.OBJECTS);
        assertGT(start.growthOf("gap_tlabs"), 0L, "TLABs from gaps");

        Heap.churn(2 * MB);
        for (int seed = 0; seed < PUBLISHED.length; seed++) {
            PUBLISHED[seed].verify(seed);
        }
    }

    private static boolean allocatesBetweenPublishedObjects() {
        long[] addresses = new long[PUBLISHED.length];
        for (int i = 0; i < addresses.length; i++) {
            addresses[i] = Heap.addressOf(PUBLISHED[i]);
        }
        Arrays.sort(addresses);
        for (int probe = 0; probe < 4000; probe++) {
            int above = -Arrays.binarySearch(addresses, Heap.addressOf(new byte[KB / 2])) - 1;
            boolean between = above > 0 && above < addresses.length;
            if (between && addresses[above] - addresses[above - 1] < 2 * GAP) {
                return true;
            }
        }
        return false;
    }
}
