// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.Parallel;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Diffuses heat over a plate whose edges stay at zero. Workers allocate the rows they compute. */
public class Heat extends ForkJoinBenchmark<double[][]> {
    private static final double DIFFUSION = 0.2;
    private static final int ROWS_PER_TASK = 8;

    /** Rows. */
    @Param("2048")
    public int size;

    @Param("500")
    public int columns;

    @Param("10")
    public int steps;

    private double[][] initial;

    @Benchmark
    public double[][] run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        initial =
                plate(
                        row ->
                                IntStream.range(0, columns)
                                        .mapToDouble(column -> initialHeat(row, column))
                                        .toArray());
    }

    @Override
    protected double[][] compute() {
        double[][] plate = initial;
        for (int i = 0; i < steps; i++) {
            double[][] previous = plate;
            plate = plate(row -> diffuse(previous, row));
        }
        return plate;
    }

    private double[][] plate(IntFunction<double[]> rows) {
        double[][] plate = new double[size][];
        Parallel.forRange(0, size, ROWS_PER_TASK, row -> plate[row] = rows.apply(row));
        return plate;
    }

    private double[] diffuse(double[][] plate, int row) {
        double[] next = new double[columns];
        if (row > 0 && row < size - 1) {
            double[] here = plate[row];
            for (int i = 1; i < columns - 1; i++) {
                double neighbours =
                        plate[row - 1][i] + plate[row + 1][i] + here[i - 1] + here[i + 1];
                next[i] = here[i] + DIFFUSION * (neighbours - 4 * here[i]);
            }
        }
        return next;
    }

    private double initialHeat(int row, int column) {
        return Math.sin(Math.PI * row / (size - 1)) * Math.sin(Math.PI * column / (columns - 1));
    }

    /** The initial heat is an eigenvector of the stencil, so a step only scales it. */
    @Override
    protected void check(double[][] answer) {
        double eigenvalue =
                1
                        + DIFFUSION
                                * (2 * Math.cos(Math.PI / (size - 1))
                                        + 2 * Math.cos(Math.PI / (columns - 1))
                                        - 4);
        double decay = Math.pow(eigenvalue, steps);
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < columns; column++) {
                WrongAnswer.unlessClose(
                        decay * initialHeat(row, column), answer[row][column], "a temperature");
            }
        }
    }
}
