// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads what a VM wrote, which need not be valid text. */
final class Logs {
    private static final int LONGEST_EXCERPT = 200;

    private Logs() {}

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
