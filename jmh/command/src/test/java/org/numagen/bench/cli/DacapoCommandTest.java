// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.numagen.bench.Samples.assertContains;

import org.dacapo.harness.Callback;
import org.dacapo.harness.CommandLineArgs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.Samples;
import org.numagen.bench.launch.DacapoLauncher;
import org.numagen.bench.launch.Experiment;
import org.numagen.bench.launch.Jdks;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

class DacapoCommandTest {
    private Path results;
    private Path jar;

    @BeforeEach
    void pack(@TempDir Path directory) throws IOException {
        results = directory.resolve("dacapo results.json");
        jar =
                Invocation.jar(
                        DacapoStandIn.class,
                        directory.resolve("stand in.jar"),
                        Callback.class,
                        CommandLineArgs.class);
    }

    private Invocation underG1(String arguments) {
        Stream<Object> common = Stream.of("--jar", jar, "--collectors", "G1");
        return Invocation.measuring(
                "dacapo",
                results,
                Stream.concat(common, Stream.of(arguments.split(" "))).toArray());
    }

    @Test
    void countsOnlyWhatPassedCleanly() throws IOException {
        Invocation dacapo = underG1("--forks 1 --heaps 64m");
        assertEquals(Main.RUN_FAILED, dacapo.status(), dacapo.err());
        Map<String, Run> runs =
                ResultsFile.read(results).workloads().stream()
                        .collect(
                                Collectors.toMap(
                                        Workload::name,
                                        workload -> workload.cells().getFirst().runs().getFirst()));
        Map<String, Outcome> expected =
                Map.of(
                        "avrora",
                        Outcome.WRONG_ANSWER,
                        "batik",
                        Outcome.FAILED,
                        "fop",
                        Outcome.WRONG_ANSWER,
                        "h2",
                        Outcome.FAILED,
                        "lusearch",
                        Outcome.OK,
                        "tradebeans",
                        Outcome.SKIPPED);
        expected.forEach(
                (benchmark, outcome) ->
                        assertEquals(outcome, runs.get(benchmark).outcome(), benchmark));
        assertTrue(
                runs.get("lusearch").get(Metric.WALL_SECONDS)
                        >= DacapoStandIn.ITERATION_MILLIS / 1e3);
        assertEquals(1, runs.get("lusearch").get(Metric.OPERATIONS));
        assertEquals(0, runs.get("lusearch").get(Metric.PAUSES), "the harness's own are left out");
        assertContains(runs.get("h2").detail(), "exit status 255: java.lang.OutOfMemoryError");
        assertEquals(0.001202, runs.get("lusearch").get(Metric.LATENCY_P99));
        assertContains(runs.get("batik").detail(), "no PASSED line: No such size");
    }

    @Test
    void validatesOnceInTheLargestHeap() throws IOException {
        Invocation dacapo = underG1("--validate --threads 2 --heaps 32m,64m lusearch");
        assertEquals(0, dacapo.status(), dacapo.err());
        Results stored = ResultsFile.read(results);
        assertEquals(
                List.of(64),
                stored.cells().map(cell -> cell.configuration().heapMegabytes()).toList());
    }

    @Test
    void aSingleThreadedBenchmarkHasNoSweepOfThreads() {
        Grid grid = Grid.of(List.of(Collector.G1)).withThreads(List.of(1, 2));
        assertEquals(1, new Dacapo(jar).plan("fop", "small", 1, grid).cells().size());
        assertEquals(2, new Dacapo(jar).plan("xalan", "small", 1, grid).cells().size());
    }

    @Test
    void takesTurnsBesideAControl() throws Exception {
        Grid grid = Grid.of(List.of(Collector.PARALLEL)).withHeaps(List.of(32), List.of());
        Workload workload = new Dacapo(jar).planInLockstep("lusearch", "small", Scale.TINY, grid);
        Results plan = Results.plan(Results.Kind.DACAPO, "", Samples.JDK, 1, List.of(workload));
        Duration timeout = Duration.ofMinutes(5);
        Jdks jdks = new Jdks(Path.of(System.getProperty("java.home")), Optional.empty());
        new Experiment(
                        plan,
                        _ -> true,
                        results,
                        new DacapoLauncher(jdks, Map.of(), timeout),
                        timeout,
                        new PrintWriter(Writer.nullWriter()))
                .run();

        Results stored = ResultsFile.read(results);
        assertContains(Samples.terminal(stored), "| Workload | Control |");
        // An iteration is longer than these turns, and the timed one comes on top.
        assertEquals(
                List.of(21.0, 21.0), stored.runs().map(run -> run.get(Metric.OPERATIONS)).toList());
    }

    @Test
    void namesAWrongJarOrBenchmark() throws IOException {
        assertContains(
                Invocation.measuring("dacapo", results, "--jar", jar, "lucene").err(),
                "has no benchmark 'lucene'");
        Files.writeString(jar, "not a jar");
        assertContains(
                Invocation.measuring("dacapo", results, "--jar", jar).err(),
                "is damaged or not DaCapo's jar");
        Files.delete(jar);
        assertContains(
                Invocation.measuring("dacapo", results, "--jar", jar).err(),
                "stand in.jar does not exist");
    }
}
