// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary By default a thread gets a local heap while it gains from one, and gives it up
 *      otherwise
 * @run main/othervm -Xmx128m TestAdaptiveLocalHeaps
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

public class TestAdaptiveLocalHeaps {
    private static final Object[] SHARED = new Object[64];
    private static final int PATIENCE_MB = 4096;

    public static void main(String[] args) {
        assertEquals(0L, Counters.read().get("opt_ins"), "threads start without a local heap");
        repeatUntil("minor_collections", () -> Heap.churn(MB));
        assertGT(Counters.read().get("opt_ins"), 0L, "opt-ins");
        repeatUntil("opt_outs", TestAdaptiveLocalHeaps::shareOneMegabyte);
        repeatUntil("minor_collections", () -> Heap.churn(MB));
    }

    private static void repeatUntil(String counter, Runnable allocateMegabyte) {
        Counters start = Counters.read();
        for (int done = 0; start.growthOf(counter) == 0; done++) {
            assertLT(done, PATIENCE_MB, "megabytes allocated without " + counter);
            allocateMegabyte.run();
        }
    }

    private static void shareOneMegabyte() {
        for (int i = 0; i < MB / 256; i++) {
            SHARED[i % SHARED.length] = new byte[240];
        }
    }
}
