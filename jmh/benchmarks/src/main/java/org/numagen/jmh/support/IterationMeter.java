// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;

/**
 * Measures the timed parts of another harness's iterations, from inside its VM. In lockstep it
 * fills each turn with iterations, and measures those after the warm-up. Otherwise it measures the
 * one that the harness times.
 */
public final class IterationMeter {
    /** The file that gets the metrics, as properties. */
    public static final String FILE = "numagen.metrics";

    /** The least lengths of a turn in milliseconds, during the warm-up and afterwards. */
    public static final String WARM_UP_TURN = "numagen.warmUpTurn";

    public static final String MEASURED_TURN = "numagen.measuredTurn";

    private static final int LAST_TURN = Turns.WARM_UP + Turns.MEASURED;

    private int turn;
    private long turnEndNanos = System.nanoTime();

    private boolean isMeasured;
    private ResourceUse start;
    private long startNanos;

    private ResourceUse total;
    private long totalNanos;
    private int iterations;

    /** The harness's set-up is a turn too, so that it cannot hang unnoticed. */
    public IterationMeter() {
        Turns.next();
    }

    public void start(boolean isTimedByHarness) {
        if (Turns.areTaken() && System.nanoTime() - turnEndNanos >= 0) {
            Turns.next();
            long millis = Long.getLong(++turn > Turns.WARM_UP ? MEASURED_TURN : WARM_UP_TURN);
            turnEndNanos = System.nanoTime() + Duration.ofMillis(millis).toNanos();
        }
        isMeasured = isTimedByHarness || turn > Turns.WARM_UP;
        start = ResourceUse.now();
        startNanos = System.nanoTime();
    }

    public void stop(boolean isTimedByHarness) {
        long nanos = System.nanoTime() - startNanos;
        ResourceUse used = ResourceUse.now().minus(start);
        if (isMeasured) {
            total = total == null ? used : total.plus(used);
            totalNanos += nanos;
            iterations++;
        }
        if (isTimedByHarness) {
            write();
        }
    }

    /** Whether the harness should make the next iteration its timed and last one. */
    public boolean hasEnough() {
        return turn >= LAST_TURN;
    }

    private void write() {
        Map<Metric, Double> metrics = total.per(iterations);
        metrics.put(Metric.WALL_SECONDS, totalNanos / 1e9 / iterations);
        metrics.put(Metric.PEAK_RSS_BYTES, (double) ResourceUse.peakRssBytes());
        Properties byName = new Properties();
        metrics.forEach((metric, value) -> byName.setProperty(metric.name(), value.toString()));
        try (Writer file = Files.newBufferedWriter(Path.of(System.getProperty(FILE)))) {
            byName.store(file, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
