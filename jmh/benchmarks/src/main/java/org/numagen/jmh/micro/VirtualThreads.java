// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.ParallelBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Virtual threads that unmount while their frames hold fresh objects. The threads are carriers. */
public class VirtualThreads extends ParallelBenchmark {
    private static final int YIELDS = 4;
    private static final int HELD_LENGTH = 16;
    private static final int GARBAGE_LENGTH = 256;
    private static final int BLOCKS = 2;
    private static final int CALL_DEPTH = 100;

    /** Any sleep unmounts the thread. A longer one would only leave the carriers idle. */
    private static final Duration WAIT = Duration.ofNanos(1000);

    /** Virtual threads per operation. */
    @Param("10000")
    public int size;

    @Setup
    public void chooseCarriers() {
        // Read once, when the VM starts its first virtual thread.
        System.setProperty("jdk.virtualThreadScheduler.parallelism", String.valueOf(threadCount()));
    }

    @Benchmark
    public void run() throws InterruptedException, ExecutionException {
        runAll(Executors.callable(VirtualThreads::work));
    }

    /** A thread for each request, which twice waits deep in its calls, as for a database. */
    @Benchmark
    public void blocking() throws InterruptedException, ExecutionException {
        runAll(VirtualThreads::request);
    }

    private void runAll(Callable<Object> job) throws InterruptedException, ExecutionException {
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<Object> task : executor.invokeAll(Collections.nCopies(size, job))) {
                task.get();
            }
        }
    }

    private static void work() {
        for (int i = 0; i < YIELDS; i++) {
            Link held = Link.chain(HELD_LENGTH);
            Link.checkChain(Link.chain(GARBAGE_LENGTH), GARBAGE_LENGTH);
            Thread.yield();
            Link.checkChain(held, HELD_LENGTH);
        }
    }

    private static Object request() throws InterruptedException {
        Link held = Link.chain(HELD_LENGTH);
        for (int i = 0; i < BLOCKS; i++) {
            Link.checkChain(Link.chain(GARBAGE_LENGTH), GARBAGE_LENGTH);
            WrongAnswer.unlessEqual(CALL_DEPTH, blockUnder(CALL_DEPTH, held), "the frames' sum");
        }
        Link.checkChain(held, HELD_LENGTH);
        return null;
    }

    private static long blockUnder(int frames, Link held) throws InterruptedException {
        if (frames == 0) {
            Thread.sleep(WAIT);
            return 0;
        }
        return blockUnder(frames - 1, held) + held.value;
    }
}
