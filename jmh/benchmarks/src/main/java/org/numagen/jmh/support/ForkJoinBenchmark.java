// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;

/** One computation on a work-stealing pool, whose last answer is checked after the timing. */
public abstract class ForkJoinBenchmark<T> extends ParallelBenchmark {
    private ForkJoinPool pool;
    private T lastAnswer;

    protected ForkJoinBenchmark() {}

    /** Builds the input. Runs in the pool, so that the workers are the ones to allocate it. */
    protected abstract void prepare();

    protected abstract T compute();

    /** Compares with an answer reached sequentially, and throws {@link WrongAnswer} otherwise. */
    protected abstract void check(T answer);

    @Setup
    public void startPool() {
        pool = new ForkJoinPool(threadCount());
        pool.submit(this::prepare).join();
    }

    protected final T computeInPool() {
        lastAnswer = null; // Two answers at once would inflate the live set.
        CompletableFuture<T> answer = CompletableFuture.supplyAsync(this::compute, pool);
        lastAnswer = answer.join(); // Unlike a task's join, this never works as an extra thread.
        return lastAnswer;
    }

    @TearDown
    public void checkAndStopPool() {
        pool.close();
        check(lastAnswer);
    }
}
