// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.jmh.service.Window;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A VM's safepoints. Each counts as a pause, with the time to reach it. */
record PauseLog(String log) {
    private static final String NAME = "pauses.log";
    private static final Pattern SAFEPOINT =
            Pattern.compile("\\[(\\d+)ns\\] Safepoint .* Total: (\\d+) ns");
    private static final Pattern FULL =
            Pattern.compile("\\[(\\d+)ns\\] GC.* Pause (?:Full|Degenerated).*ms\\R");

    /** The stamps are those of {@link System#nanoTime}. No pause waits for the disk. */
    static List<String> options(Path directory) {
        return List.of(
                "-Xlog:async", Logs.option("safepoint,gc", directory.resolve(NAME), "timenanos"));
    }

    static PauseLog in(Path directory) throws IOException {
        return new PauseLog(Logs.read(directory.resolve(NAME)));
    }

    /** The window's metrics, with those of the pauses that ended in it. */
    Map<Metric, Double> addedTo(Window window) {
        double[] seconds =
                within(window, SAFEPOINT)
                        .mapToDouble(line -> Long.parseLong(line.group(2)) / 1e9)
                        .sorted()
                        .toArray();
        Map<Metric, Double> metrics = new EnumMap<>(window.metrics());
        metrics.put(Metric.FULL_PAUSES, (double) within(window, FULL).count());
        if (seconds.length > 0) {
            metrics.put(Metric.PAUSE_P99, seconds[Math.ceilDiv(99 * seconds.length, 100) - 1]);
            metrics.put(Metric.PAUSE_MAX, seconds[seconds.length - 1]);
        }
        return metrics;
    }

    private Stream<MatchResult> within(Window window, Pattern pattern) {
        return pattern.matcher(log)
                .results()
                .filter(
                        line -> {
                            long nanos = Long.parseLong(line.group(1));
                            return nanos >= window.startNanos() && nanos <= window.endNanos();
                        });
    }
}
