// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.Parallel;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.stream.IntStream;

/** Transposes a square matrix into new rows. Every task reads rows that all other tasks wrote. */
public class Transpose extends ForkJoinBenchmark<double[][]> {
    /** Rows of the result per task: two cache lines of every input row. */
    private static final int BAND = 16;

    /** Rows, and columns. */
    @Param("2048")
    public int size;

    private double[][] input;

    @Benchmark
    public double[][] run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        input = new double[size][];
        Parallel.forRange(
                0,
                size,
                BAND,
                row ->
                        input[row] =
                                IntStream.range(row * size, (row + 1) * size)
                                        .asDoubleStream()
                                        .toArray());
    }

    @Override
    protected double[][] compute() {
        double[][] output = new double[size][];
        Parallel.forRange(
                0, Math.ceilDiv(size, BAND), 1, band -> transposeBand(band * BAND, output));
        return output;
    }

    private void transposeBand(int firstRow, double[][] output) {
        double[][] rows = new double[Math.min(BAND, size - firstRow)][size];
        for (int column = 0; column < size; column++) {
            for (int i = 0; i < rows.length; i++) {
                rows[i][column] = input[column][firstRow + i];
            }
        }
        System.arraycopy(rows, 0, output, firstRow, rows.length);
    }

    @Override
    protected void check(double[][] answer) {
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                WrongAnswer.unlessClose(
                        column * size + row, answer[row][column], "an element of the transpose");
            }
        }
    }
}
