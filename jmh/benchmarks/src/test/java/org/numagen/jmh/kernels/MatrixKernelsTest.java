// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.numagen.jmh.support.WrongAnswer;

import java.util.stream.IntStream;

/**
 * The checks of these two multiply again with plain loops, from the generator rather than the
 * ropes.
 */
class MatrixKernelsTest {
    @Test
    void denseProductAgreesWithPlainLoops() {
        Dmm kernel = new Dmm();
        kernel.size = 70;
        kernel.prepare();
        Rope<Rope<Double>> product = kernel.compute();
        kernel.check(product);
        Rope<Rope<Double>> transposed =
                Rope.tabulate(70, row -> product.map(other -> other.get(row)));
        assertThrows(WrongAnswer.class, () -> kernel.check(transposed));
    }

    @Test
    void sparseProductAgreesWithPlainLoops() {
        Smvm kernel = new Smvm();
        kernel.size = 50_000;
        kernel.repetitions = 2;
        kernel.prepare();
        Rope<Double> product = kernel.compute();
        kernel.check(product);
        assertThrows(WrongAnswer.class, () -> kernel.check(product.map(value -> value + 1e-6)));
    }

    @Test
    void sparseMatrixHasThePapersShape() {
        Smvm kernel = new Smvm();
        kernel.size = 1_091_362;
        assertEquals(16_614, kernel.rows());
        assertEquals(1_091_362, kernel.rowStart(kernel.rows()) - kernel.rowStart(0));
        assertTrue(
                IntStream.range(0, kernel.rows())
                        .allMatch(row -> kernel.rowStart(row) < kernel.rowStart(row + 1)));
    }
}
