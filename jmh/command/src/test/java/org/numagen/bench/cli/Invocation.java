// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** One use of the command, in this process. */
record Invocation(int status, String out, String err) {
    static Invocation of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status =
                Main.execute(
                        new PrintWriter(out, true),
                        new PrintWriter(err, true),
                        Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Invocation(status, out.toString(), err.toString());
    }

    /** Runs a measuring command on the JDK that runs the tests. */
    static Invocation measuring(String command, Path results, Object... arguments) {
        return of(
                Stream.concat(
                                Stream.of(
                                        command,
                                        "--jdk",
                                        System.getProperty("java.home"),
                                        "--output",
                                        results),
                                Stream.of(arguments))
                        .toArray());
    }

    /** Packs a class, and others with their nested ones, into an executable jar. */
    static Path jar(Class<?> main, Path file, Class<?>... others) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", main.getName());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            for (Class<?> type :
                    Stream.concat(
                                    Stream.of(main),
                                    Stream.of(others)
                                            .flatMap(each -> Stream.of(each.getNestMembers())))
                            .toList()) {
                String name = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new ZipEntry(name));
                try (InputStream bytes = type.getResourceAsStream("/" + name)) {
                    bytes.transferTo(jar);
                }
            }
        }
        return file;
    }
}
