// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.Arrays;
import java.util.function.BiFunction;

/** Multiplies two dense square matrices with nested parallel maps. */
public class Dmm extends ForkJoinBenchmark<Rope<Rope<Double>>> {
    private static final int LEFT = 0;
    private static final int RIGHT = 1;
    private static final int DOT_PRODUCTS_PER_TASK = 64;

    /** Rows, and columns. */
    @Param("600")
    public int size;

    private Rope<Rope<Double>> left;
    private Rope<Rope<Double>> right;

    @Benchmark
    public Rope<Rope<Double>> run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        left = matrix((row, column) -> element(LEFT, row, column));
        right = matrix((row, column) -> element(RIGHT, row, column));
    }

    @Override
    protected Rope<Rope<Double>> compute() {
        Rope<Rope<Double>> columns = matrix((row, column) -> right.get(column).get(row));
        return left.map(1, row -> columns.map(DOT_PRODUCTS_PER_TASK, column -> dot(row, column)));
    }

    private static Double dot(Rope<Double> row, Rope<Double> column) {
        return Rope.tabulate(row.length(), i -> row.get(i) * column.get(i))
                .reduce(0.0, Double::sum);
    }

    private Rope<Rope<Double>> matrix(BiFunction<Integer, Integer, Double> elements) {
        return Rope.tabulate(
                size, 1, row -> Rope.tabulate(size, column -> elements.apply(row, column)));
    }

    private double element(int matrix, int row, int column) {
        return Noise.at(matrix, row * size + column).nextDouble();
    }

    @Override
    protected void check(Rope<Rope<Double>> answer) {
        double[] plainRight = new double[size * size];
        Arrays.setAll(plainRight, i -> element(RIGHT, i / size, i % size));
        for (int row = 0; row < size; row++) {
            double[] expected = new double[size];
            for (int k = 0; k < size; k++) {
                double factor = element(LEFT, row, k);
                for (int column = 0; column < size; column++) {
                    expected[column] += factor * plainRight[k * size + column];
                }
            }
            for (int column = 0; column < size; column++) {
                WrongAnswer.unlessClose(
                        expected[column], answer.get(row).get(column), "an element of the product");
            }
        }
    }
}
