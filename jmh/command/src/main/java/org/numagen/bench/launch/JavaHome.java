// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Jdk;
import org.numagen.bench.results.Results;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** The JDK whose collectors are measured. */
public record JavaHome(Path directory) {
    public static JavaHome at(Path directory) throws IOException {
        if (!Files.isExecutable(directory.resolve("bin/java"))
                || !Files.exists(directory.resolve("release"))) {
            throw new UserError(
                    "there is no JDK in %s. Build one with 'make jdk', or name one with --jdk.",
                    directory);
        }
        return new JavaHome(directory.toRealPath());
    }

    public String java() {
        return directory.resolve("bin/java").toString();
    }

    public Jdk describe() throws IOException {
        Properties release = new Properties();
        try (InputStream file = Files.newInputStream(directory.resolve("release"))) {
            release.load(file);
        }
        String version =
                release.getProperty(
                        "JAVA_RUNTIME_VERSION", release.getProperty("JAVA_VERSION", "unknown"));
        CRC32 checksum = new CRC32();
        try (InputStream vm =
                new CheckedInputStream(
                        Files.newInputStream(directory.resolve("lib/server/libjvm.so")),
                        checksum)) {
            vm.transferTo(OutputStream.nullOutputStream());
        }
        return new Jdk(version.replace("\"", ""), "%08x".formatted(checksum.getValue()));
    }

    /** Finds a collector or option that this JDK refuses now, rather than in every run. */
    public void requireSupport(Results plan, Map<String, String> environment)
            throws IOException, InterruptedException {
        // The largest heap of each: one that is too small for a collector is a result, not a
        // mistake.
        Comparator<Configuration> byHeap =
                Comparator.comparing(
                        Configuration::heapMegabytes,
                        Comparator.nullsFirst(Comparator.naturalOrder()));
        Map<String, Configuration> contenders =
                plan.cells()
                        .map(Cell::configuration)
                        .collect(
                                Collectors.toMap(
                                        Configuration::contender,
                                        each -> each,
                                        BinaryOperator.maxBy(byHeap),
                                        LinkedHashMap::new));
        for (Configuration configuration : contenders.values()) {
            ProcessBuilder builder = new ProcessBuilder(java()).redirectErrorStream(true);
            builder.command().addAll(configuration.vmOptions());
            builder.command().add("-version");
            builder.environment().clear();
            builder.environment().putAll(environment);
            Process process = builder.start();
            String output = process.inputReader().readAllAsString();
            if (process.waitFor() != 0) {
                throw new UserError(
                        "the JDK in %s does not start with %s:%n%s",
                        directory, String.join(" ", configuration.vmOptions()), output.strip());
            }
        }
    }
}
