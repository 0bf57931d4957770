// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class MinorLogTest {
    @Test
    void takesTheMedianOfTheMinorsAlone() {
        String log =
                """
                Minor: allocated 512K, copied 1K, promoted 0K, old data 0K, frames 40, 0.900ms
                Major: allocated 512K, copied 9K, promoted 4K, old data 0K, frames 40, 0.700ms
                Minor: allocated 512K, copied 1K, promoted 0K, old data 0K, frames 40, 0,007ms
                Opt out
                Minor: allocated 512K, copied 1K, promoted 0K, old data 0K, frames 40, 0.005ms
                """;
        assertEquals(7e-6, MinorLog.medianSeconds(log).orElseThrow(), 1e-12);
    }

    @Test
    void noMinorsHaveNoMedian() {
        assertTrue(MinorLog.medianSeconds("Opt out\n").isEmpty());
    }
}
