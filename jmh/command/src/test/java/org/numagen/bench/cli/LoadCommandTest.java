// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Step;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Starts real VMs. */
class LoadCommandTest {
    @TempDir Path directory;

    private Invocation load(String limit, String... more) {
        Stream<String> common =
                Stream.of(
                        "ROW_MAP",
                        "--collectors=G1-10ms",
                        "--live=8m",
                        "--step=0.05",
                        "--limit=" + limit);
        return Invocation.measuring(
                "load",
                directory.resolve("my load.json"),
                Stream.concat(common, Stream.of(more)).toArray());
    }

    private Run onlyRun() throws IOException {
        return ResultsFile.read(directory.resolve("my load.json")).runs().findFirst().orElseThrow();
    }

    @Test
    void everyStepCollectsAndIsReportedAgain() throws IOException {
        Invocation load = load("100000", "--heaps=48m", "--loads=9000,6000");
        assertEquals(0, load.status(), load.err());
        assertEquals(9000, onlyRun().get(Metric.HIGHEST_RATE));
        assertEquals(2, onlyRun().steps().size());
        for (Step step : onlyRun().steps()) {
            assertTrue(step.get(Metric.OPERATIONS) * 16384 >= 40 << 20);
            assertTrue(step.get(Metric.PAUSE_MAX) > 0);
        }
        Path plot = directory.resolve("plot.svg");
        Invocation report =
                Invocation.of("report", directory.resolve("my load.json"), "--svg", plot);
        assertEquals(load.out(), report.out());
        assertContains(Files.readString(plot), "G1-10ms");
        assertContains(
                Files.readString(directory.resolve("my load.html")),
                Files.readString(plot).strip());
    }

    @Test
    void aLimitThatNoLoadMeetsIsAResult() throws IOException {
        Invocation load = load("0.000001", "--heaps=48m");
        assertEquals(0, load.status(), load.err());
        assertContains(load.out().replaceAll(" +", " "), "| G1-10ms | none |");
    }

    @Test
    void aHeapThatIsTooTightFailsTheRun() throws IOException {
        assertEquals(Main.RUN_FAILED, load("10", "--heaps=9m").status());
        assertContains(onlyRun().detail(), "OutOfMemoryError");
        Invocation report =
                Invocation.of(
                        "report",
                        directory.resolve("my load.json"),
                        "--svg",
                        directory.resolve("plot.svg"));
        assertContains(report.err(), "--svg needs results of 'load'");
    }
}
