// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.stats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

import java.util.List;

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
    void geometricMeanWeighsWorkloadsAlikeAndPoolsTheirRuns() {
        // Each mean has variance 1/2, so theirs has 1/4, with eight degrees of freedom: t = 2.306.
        double[] logs = {1, 2, 3, 4, 5};
        Estimate mean = Estimate.geometricMean(List.of(logs, new double[] {-5, -4, -3, -2, -1}));
        assertEquals(1, mean.value(), 1e-12);
        assertEquals(2.306 / 2, Math.log(mean.high()), 1e-3);
        Estimate uneven = Estimate.geometricMean(List.of(logs, new double[] {-3}));
        assertEquals(1, uneven.value(), 1e-12);
        assertFalse(uneven.hasInterval());
    }

    @Test
    void ratioCancelsSlowRoundsAndIgnoresUnpairedOnes() {
        Estimate ratio = Estimate.ratio(new double[] {1, 5, 2, 100}, new double[] {2, 10, 4});
        assertEquals(0.5, ratio.low(), 1e-12);
        assertEquals(0.5, ratio.high(), 1e-12);
    }
}
