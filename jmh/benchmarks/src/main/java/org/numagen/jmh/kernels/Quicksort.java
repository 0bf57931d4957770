// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.Parallel;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Quicksort as written in NESL: a middle pivot, three parallel filters, concatenation. */
public class Quicksort extends ForkJoinBenchmark<Rope<Integer>> {
    /** Integers to sort. */
    @Param("10000000")
    public int size;

    private Rope<Integer> input;

    @Benchmark
    public Rope<Integer> run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        input = Rope.tabulate(size, this::element);
    }

    @Override
    protected Rope<Integer> compute() {
        return sort(input);
    }

    private int element(int index) {
        return Noise.at(0, index).nextInt(size);
    }

    static Rope<Integer> sort(Rope<Integer> values) {
        if (values.length() <= 1) {
            return values;
        }
        int pivot = values.get(values.length() / 2);
        Supplier<Rope<Integer>> less = () -> sort(values.filter(value -> value < pivot));
        Supplier<Rope<Integer>> equal = () -> values.filter(value -> value == pivot);
        Supplier<Rope<Integer>> greater = () -> sort(values.filter(value -> value > pivot));
        if (values.length() <= Rope.LEAF_SIZE) {
            return less.get().concat(equal.get()).concat(greater.get());
        }
        return Parallel.both(() -> Parallel.both(less, equal, Rope::concat), greater, Rope::concat);
    }

    @Override
    protected void check(Rope<Integer> answer) {
        WrongAnswer.unlessEqual(size, answer.length(), "the sorted length");
        PrimitiveIterator.OfInt expected =
                IntStream.range(0, size).map(this::element).sorted().iterator();
        answer.forEach(
                value -> WrongAnswer.unlessEqual(expected.nextInt(), value, "a sorted element"));
    }
}
