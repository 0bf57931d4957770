// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Each file was written by the command of the commit that it is named for. Never edit one. That of
 * targets is from an interrupted run, and keeps only one workload of each role that did not run.
 */
class ReleasedResultsTest {
    private static final Map<String, Double> SECONDS_IN =
            Map.of("s", 1.0, "ms", 1e-3, "µs", 1e-6, "ns", 1e-9);

    @TempDir Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"ff2fa6f-run", "ff2fa6f-compare", "23fbbf2-compare", "23fbbf2-targets"})
    void reportShowsEveryMeasuredCell(String name) throws IOException {
        Path file = directory.resolve("results.json");
        try (InputStream stored = getClass().getResourceAsStream("/released/" + name + ".json")) {
            Files.copy(stored, file);
        }

        Invocation report = Invocation.of("report", file);

        assertEquals(0, report.status(), report.err());
        List<List<String>> table = wallTimeTable(report.out());
        String page = Files.readString(directory.resolve("results.html"));
        for (JsonNode workload : new ObjectMapper().readTree(file.toFile()).required("workloads")) {
            String title = workload.required("name").textValue();
            for (JsonNode cell : workload.required("cells")) {
                if (!cell.required("runs").isEmpty()) {
                    assertShowsTime(table, title, cell);
                    assertTrue(page.contains(title), title);
                }
            }
        }
    }

    private static List<List<String>> wallTimeTable(String report) {
        return report.lines()
                .dropWhile(line -> !line.equals("## Wall time"))
                .dropWhile(line -> !line.startsWith("|"))
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> List.of(line.substring(2).split(" +\\| *")))
                .toList();
    }

    /** A workload has a row for each setting of threads and heap. */
    private static void assertShowsTime(List<List<String>> table, String workload, JsonNode cell) {
        String collector = cell.requiredAt("/configuration/collector").textValue();
        int column = table.getFirst().indexOf(collector);
        assertTrue(column > 0, collector + " in " + table);
        double stored =
                cell.findValues("wallSeconds").stream()
                        .mapToDouble(JsonNode::doubleValue)
                        .average()
                        .orElseThrow();
        assertTrue(
                table.stream()
                        .filter(row -> row.getFirst().startsWith(workload))
                        .anyMatch(row -> Math.abs(seconds(row.get(column)) / stored - 1) < 0.01),
                "%s under %s took %s s, but the table is %s"
                        .formatted(workload, collector, stored, table));
    }

    /** Reads a time such as "126 ± 3 ms". */
    private static double seconds(String text) {
        List<String> words = List.of(text.split(" "));
        return Double.parseDouble(words.getFirst()) * SECONDS_IN.get(words.getLast());
    }
}
