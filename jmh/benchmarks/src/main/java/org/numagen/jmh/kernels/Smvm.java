// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.SplittableRandom;

/** Multiplies a sparse matrix by one vector that all threads read. */
public class Smvm extends ForkJoinBenchmark<Rope<Double>> {
    private static final int PAPER_ELEMENTS = 1_091_362;
    private static final int PAPER_ROWS = 16_614;
    private static final int ROWS_PER_TASK = 32;

    /** Nonzero elements. The vector's length keeps the paper's proportion to them. */
    @Param("1091362")
    public int size;

    @Param("25")
    public int repetitions;

    private Rope<Rope<Element>> matrix;
    private Rope<Double> vector;

    private record Element(int column, double value) {}

    @Benchmark
    public Rope<Double> run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        vector = Rope.tabulate(rows(), Smvm::vectorElement);
        matrix =
                Rope.tabulate(
                        rows(),
                        ROWS_PER_TASK,
                        row ->
                                Rope.tabulate(
                                        rowStart(row + 1) - rowStart(row),
                                        i -> element(rowStart(row) + i)));
    }

    @Override
    protected Rope<Double> compute() {
        Rope<Double> product = null;
        for (int i = 0; i < repetitions; i++) {
            product = matrix.map(ROWS_PER_TASK, this::timesVector);
        }
        return product;
    }

    private Double timesVector(Rope<Element> row) {
        return row.map(element -> element.value * vector.get(element.column))
                .reduce(0.0, Double::sum);
    }

    int rows() {
        return Math.max(1, (int) ((long) size * PAPER_ROWS / PAPER_ELEMENTS));
    }

    /** Rows start at an even spacing plus some noise, so that their lengths vary. */
    int rowStart(int row) {
        int even = (int) ((long) size * row / rows());
        return row == 0 || row == rows() ? even : even + Noise.at(0, row).nextInt(size / rows());
    }

    private Element element(int index) {
        SplittableRandom random = Noise.at(1, index);
        return new Element(random.nextInt(rows()), random.nextDouble());
    }

    private static double vectorElement(int index) {
        return Noise.at(2, index).nextDouble();
    }

    @Override
    protected void check(Rope<Double> answer) {
        WrongAnswer.unlessEqual(rows(), answer.length(), "the product's length");
        for (int row = 0; row < rows(); row++) {
            double sum = 0;
            for (int i = rowStart(row); i < rowStart(row + 1); i++) {
                Element element = element(i);
                sum += element.value * vectorElement(element.column);
            }
            WrongAnswer.unlessClose(sum, answer.get(row), "an element of the product");
        }
    }
}
