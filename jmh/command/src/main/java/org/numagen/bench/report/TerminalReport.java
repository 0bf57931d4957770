// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Results;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
        List<List<String>> rows = new ArrayList<>();
        rows.add(escape(table.header()));
        table.rows().forEach(row -> rows.add(escape(row)));
        int[] widths = new int[table.header().size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        rows.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        String format =
                IntStream.of(widths)
                        .mapToObj(width -> "%-" + width + "s")
                        .collect(Collectors.joining(" | ", "| ", " |%n"));
        rows.forEach(row -> out.printf(format, row.toArray()));
    }

    private static List<String> escape(List<String> row) {
        return row.stream().map(cell -> printable(cell).replace("|", "\\|")).toList();
    }

    /** A program's own output ends up in reports, and must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
