// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A soft cache that keeps filling the heap does not cause full pauses that free nothing
 * @run main/othervm -Xms64m -Xmx64m -XX:-NumaGenVerify -Xlog:gc:gc.log TestSoftCache
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.KB;

import numagen.testlib.GcLog;

import java.lang.ref.SoftReference;

public class TestSoftCache {
    private static final int FILLS = 8;
    private static final int ENTRIES_PER_FILL = 16 * KB;

    public static void main(String[] args) throws Exception {
        SoftReference<?>[] cache = new SoftReference<?>[2 * ENTRIES_PER_FILL];
        for (int i = 0; i < FILLS * ENTRIES_PER_FILL; i++) {
            int slot = i % cache.length;
            if (cache[slot] != null && cache[slot].get() instanceof int[] entry) {
                assertEquals(slot, entry[0], "an entry");
            }
            int[] entry = new int[KB];
            entry[0] = slot;
            cache[slot] = new SoftReference<>(entry);
        }

        // One may be needed to find out that all is alive.
        int futile = GcLog.find("Pause Full.*->[4-6]\\dM").size();
        assertLTE(futile, FILLS, "full pauses that left most of the heap in use");
    }
}
