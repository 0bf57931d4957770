// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import org.numagen.jmh.support.Metric;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * One fresh VM.
 *
 * @param detail the cause, unless the outcome is OK
 * @param elapsedSeconds from launch to exit, for planning rather than comparing
 * @param metrics by {@link Metric#key}. An absent one was not measured; an unknown one is kept.
 */
public record Run(
        Outcome outcome, String detail, double elapsedSeconds, Map<String, Double> metrics) {
    public Run {
        Require.present(outcome, "outcome");
        metrics = metrics == null ? Map.of() : new TreeMap<>(metrics);
        metrics.forEach(
                (key, value) ->
                        Require.that(
                                Double.isFinite(value) && value >= 0,
                                "\"" + key + "\" cannot be " + value));
        if (outcome == Outcome.OK) {
            Require.positive(metrics.get(Metric.WALL_SECONDS.key()), Metric.WALL_SECONDS.key());
        } else {
            Require.present(detail, "detail");
        }
    }

    public static Run ok(Map<Metric, Double> metrics) {
        Map<String, Double> byKey = new HashMap<>();
        metrics.forEach((metric, value) -> byKey.put(metric.key(), value));
        return new Run(Outcome.OK, null, 0, byKey);
    }

    public static Run without(Outcome outcome, String detail) {
        return new Run(outcome, detail, 0, null);
    }

    public Run with(Metric metric, double value) {
        Map<String, Double> more = new HashMap<>(metrics);
        more.put(metric.key(), value);
        return new Run(outcome, detail, elapsedSeconds, more);
    }

    public Run without(Metric metric) {
        Map<String, Double> fewer = new HashMap<>(metrics);
        fewer.remove(metric.key());
        return new Run(outcome, detail, elapsedSeconds, fewer);
    }

    public Run withElapsedSeconds(double seconds) {
        return new Run(outcome, detail, seconds, metrics);
    }

    public Run withLogsIn(Path directory) {
        return new Run(outcome, detail + " (see " + directory + ")", elapsedSeconds, metrics);
    }

    public double get(Metric metric) {
        return metrics.get(metric.key());
    }
}
