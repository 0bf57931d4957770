// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A program whose live data creeps up to the limit gets OutOfMemoryError, not
 *      endless pauses
 * @run main/othervm/timeout=300 -Xmx32m TestThrashing
 * @run main/othervm/timeout=300 -Xmx32m -XX:NumaGenLocalHeaps=always TestThrashing
 */

import static jdk.test.lib.Asserts.assertThrows;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Payload;

import java.lang.ref.Reference;
import java.util.Arrays;

public class TestThrashing {
    private static final int MAX_FULL_PAUSES = 1000;
    private static final byte[] BALLAST = new byte[28 * MB];

    private static final Object[] RECENT = new Object[64];

    public static void main(String[] args) {
        Counters start = Counters.read();
        assertThrows(OutOfMemoryError.class, () -> leakSlowly(start));
        Payload.create(1).verify(1);
        Reference.reachabilityFence(BALLAST);
    }

    private static void leakSlowly(Counters start) {
        Object[] leak = null;
        while (start.fullPausesSince() < MAX_FULL_PAUSES) {
            leak = new Object[] {leak, new long[30]};
            Arrays.setAll(RECENT, _ -> new byte[256]);
        }
        Reference.reachabilityFence(leak);
    }
}
