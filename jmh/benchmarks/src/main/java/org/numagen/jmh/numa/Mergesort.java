// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.Parallel;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Mergesort as in Cilk: both the halves and the merge are divided among the workers. */
public class Mergesort extends ForkJoinBenchmark<int[]> {
    private static final int SEQUENTIAL_LENGTH = 2048;

    /** Integers to sort. */
    @Param("524288")
    public int size;

    private int[] input;

    private record Slice(int[] values, int from, int to) {
        int length() {
            return to - from;
        }
    }

    @Benchmark
    public int[] run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        input = Noise.at(0, 0).ints(size, 0, size).toArray();
    }

    @Override
    protected int[] compute() {
        return sort(0, size);
    }

    private int[] sort(int from, int to) {
        if (to - from <= SEQUENTIAL_LENGTH) {
            int[] sorted = Arrays.copyOfRange(input, from, to);
            Arrays.sort(sorted);
            return sorted;
        }
        int middle = (from + to) >>> 1;
        return Parallel.both(
                () -> sort(from, middle),
                () -> sort(middle, to),
                (left, right) -> {
                    int[] merged = new int[to - from];
                    merge(
                            new Slice(left, 0, left.length),
                            new Slice(right, 0, right.length),
                            merged,
                            0);
                    return merged;
                });
    }

    private static void merge(Slice first, Slice second, int[] target, int start) {
        if (first.length() < second.length()) {
            merge(second, first, target, start);
        } else if (first.length() <= SEQUENTIAL_LENGTH) {
            mergeSequentially(first, second, target, start);
        } else {
            int middle = (first.from + first.to) >>> 1;
            int found =
                    Arrays.binarySearch(
                            second.values, second.from, second.to, first.values[middle]);
            int split = found >= 0 ? found : -found - 1;
            int upperStart = start + (middle - first.from) + (split - second.from);
            Parallel.run(
                    () ->
                            merge(
                                    new Slice(first.values, first.from, middle),
                                    new Slice(second.values, second.from, split),
                                    target,
                                    start),
                    () ->
                            merge(
                                    new Slice(first.values, middle, first.to),
                                    new Slice(second.values, split, second.to),
                                    target,
                                    upperStart));
        }
    }

    private static void mergeSequentially(Slice first, Slice second, int[] target, int start) {
        int i = first.from;
        int j = second.from;
        for (int next = start; i < first.to || j < second.to; next++) {
            boolean fromFirst =
                    j == second.to || (i < first.to && first.values[i] <= second.values[j]);
            target[next] = fromFirst ? first.values[i++] : second.values[j++];
        }
    }

    @Override
    protected void check(int[] answer) {
        WrongAnswer.unless(
                Arrays.equals(IntStream.of(input).sorted().toArray(), answer),
                "the result is not the sorted input");
    }
}
