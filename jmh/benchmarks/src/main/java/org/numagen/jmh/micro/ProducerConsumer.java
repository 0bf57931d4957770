// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.Crew;
import org.numagen.jmh.support.ParallelBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** Pairs of threads, in which one builds lists and the other reads them from a bounded queue. */
public class ProducerConsumer extends ParallelBenchmark {
    private static final int LIST_LENGTH = 64;
    private static final int QUEUE_CAPACITY = 1024;

    /** Messages per operation, over all pairs. */
    @Param("100000")
    public int size;

    private Crew crew;
    private List<BlockingQueue<Link>> queues;

    @Setup
    public void start() {
        int pairs = Math.max(1, threadCount() / 2);
        crew = new Crew(2 * pairs);
        queues =
                Stream.<BlockingQueue<Link>>generate(
                                () -> new LinkedBlockingQueue<>(QUEUE_CAPACITY))
                        .limit(pairs)
                        .toList();
    }

    @Benchmark
    public void run() {
        crew.run(this::produceOrConsume);
    }

    private void produceOrConsume(int member) {
        BlockingQueue<Link> queue = queues.get(member / 2);
        try {
            for (int message = member / 2; message < size; message += queues.size()) {
                if (member % 2 == 0) {
                    queue.put(Link.chain(LIST_LENGTH));
                } else {
                    Link.checkChain(queue.take(), LIST_LENGTH);
                }
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("stopped with messages left", e);
        }
    }

    @TearDown
    public void stop() {
        crew.close();
    }
}
