// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Results;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints a report as aligned Markdown, which reads well in a terminal and pastes into documents.
 */
public final class TerminalReport {
    private TerminalReport() {}

    public static void print(Results results, PrintWriter out) {
        out.printf("# %s%n%n", printable(results.title()));
        Circumstances.of(results).forEach(line -> out.println("- " + printable(line)));
        new Tables(results).all().forEach(table -> print(table, out));
        List<String> verdict = Verdict.sentences(results);
        if (!verdict.isEmpty()) {
            out.println();
            verdict.forEach(line -> out.println(printable(line)));
        }
        out.flush();
    }

    private static void print(Table table, PrintWriter out) {
        out.printf("%n## %s%n%n", table.title());
        if (!table.note().isEmpty()) {
            out.printf("%s%n%n", table.note());
        }
        List<List<String>> rows =
                Stream.concat(Stream.of(table.header()), table.rows().stream())
                        .map(
                                row ->
                                        row.stream()
                                                .map(cell -> printable(cell).replace("|", "\\|"))
                                                .toList())
                        .collect(Collectors.toCollection(ArrayList::new));
        int[] widths = new int[table.header().size()];
        Arrays.setAll(
                widths,
                column ->
                        rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow());
        rows.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        for (List<String> row : rows) {
            out.println(
                    IntStream.range(0, widths.length)
                            .mapToObj(
                                    column ->
                                            row.get(column)
                                                    + " "
                                                            .repeat(
                                                                    widths[column]
                                                                            - row.get(column)
                                                                                    .length()))
                            .collect(Collectors.joining(" | ", "| ", " |")));
        }
    }

    /** A program's own output ends up in reports, and must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
