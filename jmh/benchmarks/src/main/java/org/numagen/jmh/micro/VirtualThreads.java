// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.ParallelBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Virtual threads that yield while their frames hold fresh objects. The threads are carriers. */
public class VirtualThreads extends ParallelBenchmark {
    private static final int YIELDS = 4;
    private static final int HELD_LENGTH = 16;
    private static final int GARBAGE_LENGTH = 256;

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
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Object>> tasks =
                    Collections.nCopies(size, Executors.callable(VirtualThreads::work));
            for (Future<Object> task : executor.invokeAll(tasks)) {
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
}
