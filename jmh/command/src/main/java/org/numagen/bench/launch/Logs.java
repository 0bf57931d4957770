// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads what a VM wrote, which need not be valid text. */
final class Logs {
    private static final int LONGEST_EXCERPT = 200;
    private static final String CAUSED_BY = "Caused by: ";

    private Logs() {}

    /** The VM option that logs these tags, without decorations, to one file. */
    static String option(String tags, Path file) {
        return option(tags, file, "none");
    }

    static String option(String tags, Path file, String decorations) {
        return "-Xlog:" + tags + ":file=\"" + file + "\":" + decorations + ":filecount=0";
    }

    /** The first group of each match. The VM writes decimals as its locale does. */
    static DoubleStream numbers(Pattern pattern, String log) {
        return pattern.matcher(log)
                .results()
                .mapToDouble(line -> Double.parseDouble(line.group(1).replace(',', '.')));
    }

    static String read(Path file) throws IOException {
        return Files.exists(file)
                ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                : "";
    }

    /** The line most likely to name a failure's cause, or nothing. */
    static String cause(Path file) throws IOException {
        List<String> lines = read(file).lines().filter(line -> !line.isBlank()).toList();
        // A harness that calls its benchmark by reflection wraps what went wrong.
        String cause =
                Stream.of(
                                lines.stream().filter(line -> line.contains("OutOfMemoryError")),
                                lines.reversed().stream()
                                        .filter(line -> line.startsWith(CAUSED_BY)),
                                lines.stream()
                                        .filter(
                                                line ->
                                                        line.contains("Error")
                                                                || line.contains("Exception")),
                                lines.reversed().stream())
                        .flatMap(candidates -> candidates)
                        .findFirst()
                        .orElse("")
                        .replace(CAUSED_BY, "")
                        .strip();
        return cause.substring(0, Math.min(cause.length(), LONGEST_EXCERPT));
    }
}
