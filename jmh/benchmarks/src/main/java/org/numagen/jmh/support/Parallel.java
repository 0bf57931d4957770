// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Fork and join, for code that already runs in a {@link ForkJoinPool}. */
public final class Parallel {
    private Parallel() {}

    /** Evaluates both sides, perhaps at once, and combines their values. */
    public static <A, B, R> R both(
            Supplier<A> left, Supplier<B> right, BiFunction<A, B, R> combine) {
        Callable<B> rightCall = right::get;
        ForkJoinTask<B> forked = ForkJoinTask.adapt(rightCall).fork();
        A leftValue = left.get();
        return combine.apply(leftValue, forked.join());
    }

    /** Evaluates the function for 0 to count - 1, each as a task of its own. */
    public static <T> List<T> each(int count, IntFunction<T> function) {
        List<ForkJoinTask<T>> tasks = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int index = i;
            tasks.add(ForkJoinTask.adapt(() -> function.apply(index)));
        }
        ForkJoinTask.invokeAll(tasks);
        return tasks.stream().map(ForkJoinTask::join).toList();
    }

    /** Runs the body for each index of a range, in tasks of at most {@code grain} indices. */
    public static void forRange(int from, int to, int grain, IntConsumer body) {
        if (to - from <= grain) {
            for (int i = from; i < to; i++) {
                body.accept(i);
            }
            return;
        }
        int middle = (from + to) >>> 1;
        run(() -> forRange(from, middle, grain, body), () -> forRange(middle, to, grain, body));
    }

    public static void run(Runnable left, Runnable right) {
        ForkJoinTask.invokeAll(ForkJoinTask.adapt(left), ForkJoinTask.adapt(right));
    }
}
