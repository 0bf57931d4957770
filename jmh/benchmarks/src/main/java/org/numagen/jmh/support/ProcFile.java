// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the kernel's files of "name: value" lines. */
public final class ProcFile {
    private ProcFile() {}

    public static Optional<String> field(Path file, String name) {
        return text(file)
                .lines()
                .map(line -> line.split("\\s*:\\s*", 2))
                .filter(parts -> parts.length == 2 && parts[0].equals(name))
                .map(parts -> parts[1])
                .findFirst();
    }

    /** Reads a field that is given in kB. */
    public static long bytes(Path file, String name) {
        return 1024 * Long.parseLong(field(file, name).orElseThrow().replace(" kB", ""));
    }

    static String text(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
