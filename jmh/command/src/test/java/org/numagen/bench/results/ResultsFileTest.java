// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.numagen.bench.Samples.assertContains;

import com.fasterxml.jackson.databind.ObjectMapper;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.numagen.bench.Samples;
import org.numagen.bench.UserError;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;

/** Users keep their results, so results-v1.json must open in every release. Never edit it. */
class ResultsFileTest {
    @TempDir Path directory;

    private static String versionOne() throws IOException {
        try (InputStream stream = ResultsFileTest.class.getResourceAsStream("/results-v1.json")) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private Results read(String text) throws IOException {
        return ResultsFile.read(Files.writeString(directory.resolve("my results.json"), text));
    }

    @Test
    void versionOneStillReports() throws IOException {
        Results results = read(versionOne());
        assertEquals(List.of(21, 10), results.machine().nodes().getLast().distances());
        assertEquals(
                EnumSet.allOf(Outcome.class),
                results.runs().map(Run::outcome).collect(Collectors.toSet()));
        String report = Samples.terminal(results);
        assertContains(
                report,
                "| Dmm, 1 thread, 1024 MB | Parallel | 0.80 (0.80 to 0.80) | faster | 1.00 (1.00 to"
                        + " 1.00) | 1.00 (1.00 to 1.00) | 1.00 (1.00 to 1.00) |");
        assertContains(report, "| Dmm, 1 thread, 1024 MB | 5.00 ± 0.00 ms | 5.00 ± 0.00 ms |");
        assertContains(report, "| 25.0 ± 0.0% | 250 ± 0 | 20.0 ± 0.0 µs | 0.4 ± 0.0% |");
        assertContains(
                report,
                "at 1000/s | NumaGen (local) | 1.00 ms | 2.00 ms | 3.00 ms | 4.00 ms | 5.00 ms |"
                        + " 6.00 ms |");
        assertContains(report, "crashed (1 of 2), timed out (1 of 2)");
    }

    @Test
    void whatIsWrittenIsVersionOne() throws IOException {
        Path copy = directory.resolve("copy.json");
        ResultsFile.write(read(versionOne()), copy);
        ObjectMapper json = new ObjectMapper();
        assertEquals(json.readTree(versionOne()), json.readTree(copy.toFile()));
    }

    @Test
    void laterAdditionsAndEditorsDoNoHarm() throws IOException {
        String changed =
                "\uFEFF"
                        + versionOne()
                                .replace("\"forks\"", "\"added\": [1], \"forks\"")
                                .replace("\n", "\r\n");
        assertEquals(read(versionOne()), read(changed));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '\'',
            textBlock =
                    """
                    "formatVersion": 1 | "formatVersion": 2    | has format version 2, and this release reads version 1
                    "formatVersion"    | "version"             | is not a results file
                    "forks": 2,        | "forks": 2            | is damaged or not JSON at line
                    "forks": 2         | "forks": 2.5          | is damaged at $.forks
                    "jdk"              | "java"                | is damaged at $: "jdk" is missing
                    "wallSeconds": 0.2 | "wallSeconds": -0.2   | $.workloads[0].cells[2].runs[0]: "wallSeconds" cannot be -0.2
                    "wallSeconds": 0.2 | "otherSeconds": 0.2   | "wallSeconds" must be a positive number
                    "timed-out"        | "late"                | $.workloads[2].cells[0].runs[1].outcome
                    "runs": []         | "runs": [null]        | $.workloads[1].cells[1].runs[0]
                    """)
    void damageIsNamed(String intact, String damaged, String message) throws IOException {
        String text = versionOne().replace(intact, damaged);
        assertContains(assertThrows(UserError.class, () -> read(text)).getMessage(), message);
    }

    @Test
    void aCutOrEmptyFileIsNamed() throws IOException {
        String half = versionOne().substring(0, 2000);
        assertContains(
                assertThrows(UserError.class, () -> read(half)).getMessage(),
                "Unexpected end-of-input");
        assertContains(
                assertThrows(UserError.class, () -> read("")).getMessage(),
                "my results.json is empty");
    }
}
