// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Jdk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** A JDK whose collectors are measured. */
record JavaHome(Path directory) {
    static JavaHome at(Path directory, String remedy) throws IOException {
        if (!Files.isExecutable(directory.resolve("bin/java"))
                || !Files.exists(directory.resolve("release"))) {
            throw new UserError("there is no JDK in %s. %s", directory, remedy);
        }
        return new JavaHome(directory.toRealPath());
    }

    String java() {
        return directory.resolve("bin/java").toString();
    }

    Jdk describe() throws IOException {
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

    /** Stops if this JDK refuses the collector or an option. */
    void requireSupport(Configuration configuration, Map<String, String> environment)
            throws IOException, InterruptedException {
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
