// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.Samples;
import org.numagen.bench.UserError;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Jdk;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

class ExperimentTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private final List<String> launched = new ArrayList<>();
    private final PrintWriter notes = new PrintWriter(new StringWriter());

    @TempDir Path directory;

    private Path file() {
        return directory.resolve("my results.json");
    }

    private static Results plan() {
        return Samples.program("work", Samples.cell("A"), Samples.cell("B"), Samples.cell("C"));
    }

    private Results run(Results plan, Function<String, Run> byCollector)
            throws IOException, InterruptedException {
        Results results = Resumption.resumeOrStart(plan, file(), false, notes);
        new Experiment(
                        results,
                        _ -> true,
                        file(),
                        (_, configuration, _) -> {
                            Run run = byCollector.apply(configuration.collector());
                            launched.add(configuration.collector());
                            return run;
                        },
                        TIMEOUT,
                        notes)
                .run();
        return ResultsFile.read(file());
    }

    private void runAndStopAfter(int runs) {
        assertThrows(
                CancellationException.class,
                () ->
                        run(
                                plan(),
                                _ -> {
                                    if (launched.size() == runs) {
                                        throw new CancellationException();
                                    }
                                    return Samples.run(1);
                                }));
    }

    @Test
    void interleavesAndResumesWhereItStopped() throws Exception {
        runAndStopAfter(4);
        assertEquals(5, ResultsFile.read(file()).runsLeft());
        assertEquals(0, run(plan(), _ -> Samples.run(1)).runsLeft());
        assertEquals("ABCBCACAB", String.join("", launched));
    }

    @Test
    void refusesToMixExperiments() throws IOException {
        runAndStopAfter(1);
        Results other = Samples.program("work", Samples.cell("A"));
        assertContains(
                assertThrows(UserError.class, () -> run(other, _ -> Samples.run(1))).getMessage(),
                "with other options");
        Results rebuilt =
                Results.plan(
                        Results.Kind.PROGRAM, "work", new Jdk("25", "1"), 3, plan().workloads());
        assertContains(
                assertThrows(UserError.class, () -> run(rebuilt, _ -> Samples.run(1))).getMessage(),
                "another build of the JDK");
        assertEquals(other, Resumption.resumeOrStart(other, file(), true, notes));
    }

    @Test
    void resumesOnlyWithTheSamePeerJdk() throws IOException {
        Results begun =
                Samples.program("work", Samples.cell("G1@peer", 1)).withPeerJdk(new Jdk("27", "1"));
        ResultsFile.write(begun, file());
        assertEquals(begun, Resumption.resumeOrStart(begun, file(), false, notes));
        Results rebuilt = begun.withPeerJdk(new Jdk("27", "2"));
        assertContains(
                assertThrows(UserError.class, () -> run(rebuilt, _ -> Samples.run(1))).getMessage(),
                "with another peer JDK");
    }

    @Test
    void keepsFinishedResultsWhenRunAgain() throws Exception {
        Results first = run(plan(), _ -> Samples.run(1));
        run(plan(), _ -> Samples.run(2));
        assertEquals(first, ResultsFile.read(directory.resolve("my results.1.json")));
        assertEquals(18, launched.size());
    }

    @Test
    void addsToFinishedResultsIfAWorkloadGetsMoreForks() throws Exception {
        run(plan(), _ -> Samples.run(1));
        Results more = plan().withWorkloads(List.of(plan().workloads().getFirst().withForks(4)));
        assertEquals(12, run(more, _ -> Samples.run(1)).runs().count());
        assertEquals("ABCBCACABABC", String.join("", launched));
    }

    @Test
    void doesNotRepeatWhatTimedOutOrWasSkipped() throws Exception {
        Map<String, Outcome> outcomes =
                Map.of("A", Outcome.TIMED_OUT, "B", Outcome.SKIPPED, "C", Outcome.CRASHED);
        Results results = run(plan(), collector -> Run.without(outcomes.get(collector), "why"));
        assertEquals(
                List.of("timed out (1 of 1)", "skipped", "crashed (3 of 3)"),
                results.cells().map(cell -> cell.problem().orElseThrow()).toList());
    }

    @Test
    void measuresTheMinimumHeapUnderG1OnceAndMultipliesIt() throws Exception {
        Grid grid = Grid.of(List.of(Collector.NUMAGEN)).withHeaps(List.of(), List.of(1.5, 2.0));
        Workload workload =
                Workload.plan(
                        "work", "micro", List.of("run", "-wi", "1"), null, grid.configurations());
        Launcher needs40Megabytes =
                (_, configuration, _) -> {
                    String heap = configuration.vmOptions().getLast();
                    launched.add(configuration.collector() + " " + heap);
                    return heap.startsWith("-Xmx")
                                    && Integer.parseInt(heap.replaceAll("\\D", "")) < 40
                            ? Run.without(Outcome.FAILED, "OutOfMemoryError")
                            : Samples.run(1).with(Metric.PEAK_RSS_BYTES, 900 << 20);
                };
        Results results =
                Results.plan(Results.Kind.BENCHMARKS, "", Samples.JDK, 2, List.of(workload));
        new Experiment(results, _ -> true, file(), needs40Megabytes, TIMEOUT, notes).run();

        assertEquals(
                List.of("NumaGen -Xmx60m", "NumaGen -Xmx80m", "NumaGen -Xmx60m", "NumaGen -Xmx80m"),
                launched.stream().dropWhile(each -> each.startsWith("G1")).toList());
        assertContains(
                Samples.terminal(ResultsFile.read(file())), "| work, 1.5× minimum heap | 40 MB |");
    }

    @Test
    void forecastsFromLikeRuns() {
        Results results = plan();
        results.cells().toList().get(0).runs().add(Samples.run(1).withElapsedSeconds(10));
        results.cells().toList().get(1).runs().add(Samples.run(1).withElapsedSeconds(30));
        assertEquals(2 * 10 + 2 * 30 + 3 * 20, Progress.secondsLeft(results));
    }

    @Test
    void pacesAllCollectorsByParallelsPeak() throws Exception {
        Grid grid =
                Grid.of(List.of(Collector.NUMAGEN, Collector.ZGC))
                        .withThreads(List.of(2))
                        .withHeaps(List.of(64), List.of());
        Workload paced =
                Workload.plan("service", "service", List.of("openLoop"), 60, grid.configurations());
        Launcher recorder =
                (workload, configuration, _) -> {
                    launched.add(
                            configuration.collector()
                                    + " "
                                    + workload.arguments().getLast().replaceAll(".*\\.", ""));
                    return Samples.run(0.001);
                };
        new Experiment(
                        Results.plan(Results.Kind.BENCHMARKS, "", Samples.JDK, 1, List.of(paced)),
                        _ -> true,
                        file(),
                        new PacingLauncher(recorder, List.of()),
                        TIMEOUT,
                        notes)
                .run();
        assertEquals(List.of("Parallel peak", "NumaGen rate=600", "ZGC rate=600"), launched);
    }
}
