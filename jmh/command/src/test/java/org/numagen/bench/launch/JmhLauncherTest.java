// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.results.AverageTimeResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.IterationResultMetaData;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.runner.BenchmarkException;
import org.openjdk.jmh.runner.RunnerException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Starts real forks. */
class JmhLauncherTest {
    @TempDir Path temporary;

    private Run launch(String size, String time, int timeoutSeconds, String... vmOptions)
            throws IOException {
        List<String> arguments =
                List.of(
                        "org.numagen.jmh.micro.SharedCache.run",
                        "-p",
                        "size=" + size,
                        "-wi",
                        "0",
                        "-i",
                        "1",
                        "-r",
                        time);
        Configuration configuration =
                new Configuration("G1", null, 2, null, null, List.of(vmOptions));
        JmhLauncher launcher =
                new JmhLauncher(
                        new Jdks(Path.of(System.getProperty("java.home")), Optional.empty()),
                        Duration.ofSeconds(timeoutSeconds));
        return launcher.launch(
                Workload.plan("cache", "micro", arguments, null, List.of(configuration)),
                configuration,
                Files.createDirectory(temporary.resolve("a run")));
    }

    @Test
    void aStarvedThreadCostsOnlyTheWorkThatItLost() {
        IterationResult iteration =
                new IterationResult(null, null, new IterationResultMetaData(1000, 1000));
        for (int operations : List.of(999, 1)) {
            iteration.addResult(
                    new AverageTimeResult(
                            ResultRole.PRIMARY, "", operations, 5000, TimeUnit.NANOSECONDS));
        }
        assertEquals(2 * 5000 / 1000.0, JmhLauncher.meanScore(List.of(iteration)), 1e-9);
    }

    @Test
    void measures() throws IOException {
        Run run = launch("100", "100ms", 300, "-XX:+UseG1GC", "-Xmx32m");
        assertEquals(
                Set.of(
                        "wallSeconds",
                        "cpuSeconds",
                        "pauseCpuSeconds",
                        "concurrentCpuSeconds",
                        "peakRssBytes",
                        "pauses",
                        "pauseSeconds",
                        "youngPauses",
                        "youngPauseSeconds",
                        "liveBytes",
                        "operations"),
                run.metrics().keySet(),
                run.detail());
    }

    @Test
    void findsTheLiveSetWithoutCountingItsCollection() throws IOException {
        // An entry is a node, a key with its bytes, and a value with its payload: 224 bytes.
        Run run = launch("200000", "100ms", 300, "-XX:+UseParallelGC", "-Xms512m", "-Xmx512m");
        double megabytes = run.get(Metric.LIVE_BYTES) / (1 << 20);
        assertTrue(megabytes > 40 && megabytes < 60, megabytes + " MB");
        assertEquals(run.get(Metric.YOUNG_PAUSES), run.get(Metric.PAUSES));
    }

    @Test
    void reportsAnException() throws IOException {
        Run run = launch("0", "100ms", 300);
        assertEquals(Outcome.FAILED, run.outcome());
        assertContains(run.detail(), "IllegalArgumentException");
    }

    @Test
    void reportsACrash() throws IOException {
        Run run =
                launch(
                        "10000000",
                        "100ms",
                        300,
                        "-Xmx16m",
                        "-XX:+CrashOnOutOfMemoryError",
                        "-XX:-CreateCoredumpOnCrash");
        assertEquals(Outcome.CRASHED, run.outcome());
        assertContains(run.detail(), "OutOfMemory");
    }

    @Test
    void reportsATimeout() throws IOException {
        assertEquals(Outcome.TIMED_OUT, launch("100", "1000s", 1).outcome());
    }

    @Test
    void findsAWrongAnswerAmongTheCauses() throws IOException {
        Throwable failure =
                new RunnerException(
                        "outer",
                        new BenchmarkException(
                                new CompletionException(new WrongAnswer("2 + 2 is 5"))));
        assertEquals(
                Run.without(Outcome.WRONG_ANSWER, "2 + 2 is 5"),
                JmhLauncher.diagnose(failure, temporary));
    }
}
