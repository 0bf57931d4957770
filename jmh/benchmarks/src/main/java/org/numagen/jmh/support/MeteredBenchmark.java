// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import java.util.concurrent.TimeUnit;

/** The defaults that all benchmarks share, and the window that {@link ResourceProfiler} reports. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(
        value = 3,
        jvmArgsPrepend = {
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow"
        })
public abstract class MeteredBenchmark {
    protected MeteredBenchmark() {}

    // A profiler's own hooks would also enclose the trial's set-up and its checking of answers.
    @Setup(Level.Iteration)
    public void openWindow() {
        ResourceProfiler.openWindow();
    }

    @TearDown(Level.Iteration)
    public void closeWindow() {
        ResourceProfiler.closeWindow();
    }
}
