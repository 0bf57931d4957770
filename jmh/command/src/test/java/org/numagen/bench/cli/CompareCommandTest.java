// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts real VMs, with spaces in every path. */
class CompareCommandTest {
    private Path results;
    private Path jar;

    @BeforeEach
    void pack(@TempDir Path temporary) throws IOException {
        Path directory = Files.createDirectory(temporary.resolve("my files"));
        results = directory.resolve("my: results.json");
        jar = Invocation.jar(SampleProgram.class, directory.resolve("my app.jar"));
    }

    private Invocation compare(String collectors, String misbehaviour, int timeoutSeconds) {
        return Invocation.measuring(
                "compare",
                results,
                "--collectors",
                collectors,
                "--forks",
                1,
                "--same-output",
                "--timeout",
                timeoutSeconds,
                "--",
                "-XX:+UseSerialGC",
                "-Xmx32m",
                "-XX:+CrashOnOutOfMemoryError",
                "-XX:-CreateCoredumpOnCrash",
                "-jar",
                jar,
                misbehaviour);
    }

    @Test
    void measuresUnderEachCollector() throws IOException {
        Invocation compare = compare("Parallel,G1", "nothing", 300);
        assertEquals(0, compare.status(), compare.err());
        assertContains(compare.err(), "Leaving out -XX:+UseSerialGC");
        List<Run> runs = ResultsFile.read(results).runs().toList();
        assertEquals(2, runs.size());
        for (Run run : runs) {
            assertEquals(1, run.get(Metric.PAUSES));
            assertTrue(run.get(Metric.PEAK_RSS_BYTES) > 10 << 20);
        }
        assertTrue(Files.exists(results.resolveSibling("my: results.html")));
    }

    @ParameterizedTest
    @CsvSource({
        "throw, FAILED, IllegalStateException: on purpose",
        "exhaust, CRASHED, OutOfMemory",
        "lie, WRONG_ANSWER, output differs"
    })
    void namesWhatWentWrong(String misbehaviour, Outcome outcome, String cause) throws IOException {
        Invocation compare = compare("Parallel,G1", misbehaviour, 300);
        assertEquals(Main.RUN_FAILED, compare.status(), compare.err());
        assertEquals(
                List.of(Outcome.OK, outcome),
                ResultsFile.read(results).runs().map(Run::outcome).toList());
        assertContains(compare.out(), cause);
    }

    @Test
    void stopsIfTheTrialHangs() {
        Invocation compare = compare("G1", "hang", 1);
        assertEquals(Main.USER_ERROR, compare.status());
        assertContains(compare.err(), "the trial run under G1 gave no result (timed out)");
    }
}
