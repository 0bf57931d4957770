// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;

/** The report that HotSpot writes when it dies. */
final class CrashLog {
    private static final String NAME = "hs_err.log";

    private CrashLog() {}

    static String option(Path directory) {
        return "-XX:ErrorFile=" + directory.resolve(NAME).toString().replace("%", "%%");
    }

    /** Judges a VM that ended badly, by its report or else by the signal in its exit status. */
    static Optional<Run> crash(Path directory, int status) throws IOException {
        if (Files.exists(directory.resolve(NAME))) {
            String cause =
                    Logs.read(directory.resolve(NAME))
                            .lines()
                            .takeWhile(line -> !line.contains("JRE version"))
                            .map(line -> line.replaceFirst("^#", "").strip())
                            .filter(line -> !line.isEmpty() && !line.startsWith("A fatal error"))
                            .limit(2)
                            .collect(Collectors.joining(" "));
            return Optional.of(Run.without(Outcome.CRASHED, cause));
        }
        boolean signalled = status > 128 && status < 160;
        return signalled
                ? Optional.of(Run.without(Outcome.CRASHED, "killed by signal " + (status - 128)))
                : Optional.empty();
    }
}
