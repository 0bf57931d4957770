// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void meanUsesStudentsInterval() {
        // s = sqrt(2.5), and the tables give t = 2.776 for four degrees of freedom.
        Estimate mean = Estimate.mean(new double[] {1, 2, 3, 4, 5});
        assertEquals(3, mean.value(), 1e-12);
        assertEquals(3 - 1.963, mean.low(), 1e-3);
        assertEquals(3 + 1.963, mean.high(), 1e-3);
    }

    @Test
    void oneRunHasNoInterval() {
        assertFalse(Estimate.mean(new double[] {1}).hasInterval());
    }

    @Test
    void ratioCancelsSlowRoundsAndIgnoresUnpairedOnes() {
        Estimate ratio = Estimate.ratio(new double[] {1, 5, 2, 100}, new double[] {2, 10, 4});
        assertEquals(0.5, ratio.low(), 1e-12);
        assertEquals(0.5, ratio.high(), 1e-12);
    }
}
