// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

class DacapoCommandTest {
    private Path results;
    private Path jar;

    @BeforeEach
    void pack(@TempDir Path directory) throws IOException {
        results = directory.resolve("dacapo results.json");
        jar = Invocation.jar(DacapoStandIn.class, directory.resolve("stand in.jar"));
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
        assertEquals(0.5, runs.get("lusearch").get(Metric.WALL_SECONDS));
        assertEquals(0.001202, runs.get("lusearch").get(Metric.LATENCY_P99));
        assertContains(runs.get("batik").detail(), "no PASSED line: No such size");
    }

    @Test
    void validatesOnceInTheLargestHeap() throws IOException {
        Invocation dacapo = underG1("--validate --threads 2 lusearch");
        assertEquals(0, dacapo.status(), dacapo.err());
        Results stored = ResultsFile.read(results);
        assertEquals(
                List.of(6 * 19),
                stored.cells().map(cell -> cell.configuration().heapMegabytes()).toList());
        assertEquals(List.of(0.1), stored.runs().map(run -> run.get(Metric.WALL_SECONDS)).toList());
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
