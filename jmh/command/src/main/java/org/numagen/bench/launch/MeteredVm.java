// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A VM that has run to its end under GNU time. Java cannot ask for an ended child's peak RSS
 * itself.
 *
 * @param accident the time-out or crash, if there was one
 */
record MeteredVm(Path directory, int status, double wallSeconds, Optional<Run> accident) {
    private static final String USAGE = "usage.txt";

    /** The options that make a VM leave its logs in the directory. */
    static List<String> loggingOptions(Path directory) {
        return List.of(CrashLog.option(directory), GcLog.option(directory));
    }

    static MeteredVm run(ProcessBuilder java, Path directory, Duration timeout)
            throws InterruptedException, IOException {
        java.command()
                .addAll(
                        0,
                        List.of(
                                "time",
                                "--format=%U %S %M",
                                "--output=" + directory.resolve(USAGE)));
        try (Watchdog watchdog = new Watchdog(timeout)) {
            long start = System.nanoTime();
            Process process = start(java);
            process.getOutputStream().close();
            int status = process.waitFor();
            double seconds = (System.nanoTime() - start) / 1e9;
            Optional<Run> accident =
                    watchdog.timeout().isPresent()
                            ? watchdog.timeout()
                            : CrashLog.crash(directory, status);
            return new MeteredVm(directory, status, seconds, accident);
        }
    }

    private static Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw new UserError(
                    "%s. GNU time is needed: install the package 'time'.", e.getMessage());
        }
    }

    /** The whole VM's figures. */
    Map<Metric, Double> metrics() throws IOException {
        String[] usage = Files.readAllLines(directory.resolve(USAGE)).getLast().split(" ");
        Map<Metric, Double> metrics = GcLog.read(directory);
        metrics.put(Metric.WALL_SECONDS, wallSeconds);
        metrics.put(
                Metric.CPU_SECONDS, Double.parseDouble(usage[0]) + Double.parseDouble(usage[1]));
        metrics.put(Metric.PEAK_RSS_BYTES, 1024 * Double.parseDouble(usage[2]));
        return metrics;
    }

    Run failure(Path errorOutput) throws IOException {
        String cause = Logs.cause(errorOutput);
        return Run.without(
                Outcome.FAILED, "exit status " + status + (cause.isEmpty() ? "" : ": " + cause));
    }
}
