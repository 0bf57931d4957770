// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.stats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.numagen.bench.Samples;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;

import java.util.List;

class VariationTest {
    /** Two runs whose logarithms lie one either side of the given one. */
    private static Cell cell(String collector, String placement, int threads, double log) {
        return Samples.cell(
                new Configuration(collector, placement, threads, 512, null, List.of()),
                Math.exp(log - 1),
                Math.exp(log + 1));
    }

    @Test
    void allocatesKnownEffects() {
        // Effects: collector 3, threads 4, their interaction 2. The squares add up to 30 with the
        // noise.
        List<Cell> cells =
                List.of(
                        cell("NumaGen", null, 1, 3 + 4 + 2),
                        cell("NumaGen", null, 2, 3 - 4 - 2),
                        cell("G1", null, 1, -3 + 4 - 2),
                        cell("G1", null, 2, -3 - 4 + 2));
        assertTrue(Variation.factorial(cells));
        assertArrayEquals(
                new double[] {9 / 30.0, 0, 16 / 30.0, 0, 4 / 30.0, 1 / 30.0},
                Variation.shares(cells),
                1e-9);
    }

    @Test
    void placementIsNestedInTheCollector() {
        List<Cell> cells =
                List.of(
                        cell("NumaGen", "local", 1, -3),
                        cell("NumaGen", "interleave", 1, 3),
                        cell("G1", null, 1, 0));
        assertArrayEquals(
                new double[] {0, 36 / 42.0, 0, 0, 0, 6 / 42.0}, Variation.shares(cells), 1e-9);
    }

    @Test
    void oneFactorIsNotFactorial() {
        assertFalse(
                Variation.factorial(List.of(cell("NumaGen", null, 1, 0), cell("G1", null, 1, 0))));
    }
}
