// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.ParallelBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.TearDown;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What the two probes of the AutoNUMA benchmark have in common. An operation is one sweep. */
public abstract class SweepProbe extends ParallelBenchmark {
    /** Multiplies the threads; 2 gives twice as many as there are CPUs. */
    @Param("1")
    public int oversubscription;

    private final List<RivalProcess> rivals = new ArrayList<>();
    private Sweepers sweepers;

    protected SweepProbe() {}

    /** The processes divide the threads between them. Only this one is measured. */
    final void start(boolean shared, int megabytes, int processes) throws IOException {
        int threadsEach = Math.max(1, threadCount() * oversubscription / processes);
        for (int i = 1; i < processes; i++) {
            rivals.add(new RivalProcess(shared, megabytes, threadsEach));
        }
        sweepers = new Sweepers(shared, megabytes, threadsEach);
    }

    @Benchmark
    public void run() {
        sweepers.sweep();
    }

    @TearDown
    public void checkAndStop() throws IOException, InterruptedException {
        for (RivalProcess rival : rivals) {
            rival.stop();
        }
        sweepers.close();
        sweepers.check();
    }
}
