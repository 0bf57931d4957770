// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The scratch directories of runs. */
final class Directories {
    private Directories() {}

    static void delete(Path directory) throws IOException {
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    /** Puts one of our classes, which has no nested ones, on a class path of its own. */
    static void copyClass(String name, Path classPath) throws IOException {
        String file = name.replace('.', '/') + ".class";
        Path copy = classPath.resolve(file);
        Files.createDirectories(copy.getParent());
        try (InputStream bytes = Directories.class.getResourceAsStream("/" + file)) {
            Files.copy(bytes, copy);
        }
    }
}
