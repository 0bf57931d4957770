// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A titled table of text, which the terminal and the page both show. */
record Table(String title, String note, List<String> header, List<List<String>> rows) {
    Table(String title, String note, List<String> header) {
        this(title, note, header, new ArrayList<>());
    }

    void add(String... cells) {
        rows.add(List.of(cells));
    }

    void add(String label, Stream<String> cells) {
        rows.add(row(label, cells));
    }

    static List<String> row(String label, Stream<String> cells) {
        return Stream.concat(Stream.of(label), cells).toList();
    }
}
