// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Reads what a VM wrote, which need not be valid text. */
final class Logs {
    private static final int LONGEST_EXCERPT = 200;

    private Logs() {}

    /** The VM option that logs these tags, without decorations, to one file. */
    static String option(String tags, Path file) {
        return "-Xlog:" + tags + ":file=\"" + file + "\":none:filecount=0";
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
        String cause =
                lines.stream()
                        .filter(line -> line.contains("Error") || line.contains("Exception"))
                        .findFirst()
                        .orElse(lines.isEmpty() ? "" : lines.getLast())
                        .strip();
        return cause.substring(0, Math.min(cause.length(), LONGEST_EXCERPT));
    }
}
