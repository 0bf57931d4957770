// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import org.openjdk.jmh.annotations.Param;

/** A benchmark that starts its own threads. The others take theirs from JMH's {@code -t}. */
public abstract class ParallelBenchmark extends MeteredBenchmark {
    /** Zero stands for one per CPU. */
    @Param("0")
    public int threads;

    protected ParallelBenchmark() {}

    protected final int threadCount() {
        return threads == 0 ? Runtime.getRuntime().availableProcessors() : threads;
    }
}
