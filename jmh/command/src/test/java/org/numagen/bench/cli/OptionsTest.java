// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

class OptionsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    run --collectors CMS       | 'CMS' is not one of [NumaGen,
                    run --heaps 512            | '512' is not a heap size such as 512m or 4g
                    run --threads 1,0          | '0' is not a positive whole number
                    run --placements node      | 'node' is not local, interleave
                    run Quiksort               | matches 'Quiksort'
                    targets Triad              | no benchmark of 'targets' matches 'Triad'
                    run --jdk nowhere          | there is no JDK in nowhere
                    run --collectors G1@peer   | G1@peer needs --peer-jdk
                    run --collectors G1@old    | may end in @peer
                    run --collectors Control@peer | All but Control may end in @peer
                    targets --peer-jdk jdk     | --peer-jdk needs one of its collectors
                    run --collectors G1-0ms    | have a pause goal
                    load --collectors G1-5ms@peer | G1-5ms@peer needs --peer-jdk
                    load REDIS                 | 'REDIS' is not one of [PROFILES,
                    load --limit 0.0           | '0.0' is not a positive number
                    load --live 64m --heaps 64m | a heap of 64 MB has no room beside --live 64m
                    load --live 99999g         | does not fit in this machine's memory
                    compare -- -jar absent.jar | the jar absent.jar does not exist
                    report absent.json         | the results file absent.json does not exist
                    """)
    void mistakesAreNamed(String arguments, String message) {
        Invocation invocation = Invocation.of((Object[]) arguments.split(" "));
        assertEquals(Main.USER_ERROR, invocation.status());
        assertContains(invocation.err(), message);
    }

    @Test
    void aSearchHasLongerThanOtherRuns() {
        MeasuringCommand load =
                Main.parser()
                        .parseArgs("load")
                        .subcommand()
                        .commandSpec()
                        .commandLine()
                        .getCommand();
        assertEquals(Duration.ofHours(4), load.timeout());
    }

    @Test
    void optionsReplaceTheSuitesDefaults() {
        String plan =
                Invocation.of(
                                "run",
                                "--suite",
                                "paper",
                                "--dry-run",
                                "--collectors",
                                "numagen,g1-numa",
                                "--placements",
                                "local,node:1",
                                "--threads",
                                "1,8",
                                "--heaps",
                                "2g",
                                "--forks",
                                3,
                                "Dmm")
                        .out();
        assertContains(plan, "G1-NUMA, 8 threads, 2048 MB: -XX:+UseG1GC -XX:+UseNUMA");
        assertContains(plan, "\n18 runs");
    }

    @Test
    void anOptionThatTheVmRefusesStopsBeforeAnyRun(@TempDir Path directory) {
        Path results = directory.resolve("results.json");
        assertContains(
                Invocation.measuring(
                                "run",
                                results,
                                "--collectors",
                                "G1",
                                "--vm-option=-XX:+NoSuchOption")
                        .err(),
                "Unrecognized VM option 'NoSuchOption'");
        assertFalse(Files.exists(results));
    }
}
