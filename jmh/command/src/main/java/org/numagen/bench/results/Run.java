// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import org.numagen.jmh.support.Metric;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One fresh VM.
 *
 * @param detail the cause, unless the outcome is OK
 * @param elapsedSeconds from launch to exit, for planning rather than comparing
 * @param metrics by {@link Metric#key}. An absent one was not measured; an unknown one is kept.
 * @param steps present if a series of loads was offered. The metrics are then those at the peak.
 */
public record Run(
        Outcome outcome,
        String detail,
        double elapsedSeconds,
        Map<String, Double> metrics,
        List<Step> steps) {
    public Run {
        Require.present(outcome, "outcome");
        metrics = metrics == null ? Map.of() : Require.measurements(metrics);
        if (outcome == Outcome.OK) {
            Require.positive(metrics.get(Metric.WALL_SECONDS.key()), Metric.WALL_SECONDS.key());
        } else {
            Require.present(detail, "detail");
        }
    }

    public static Run ok(Map<Metric, Double> metrics) {
        return new Run(Outcome.OK, null, 0, byKey(metrics), null);
    }

    static Map<String, Double> byKey(Map<Metric, Double> metrics) {
        Map<String, Double> byKey = new HashMap<>();
        metrics.forEach((metric, value) -> byKey.put(metric.key(), value));
        return byKey;
    }

    public static Run without(Outcome outcome, String detail) {
        return new Run(outcome, detail, 0, null, null);
    }

    public Run with(Metric metric, double value) {
        Map<String, Double> more = new HashMap<>(metrics);
        more.put(metric.key(), value);
        return new Run(outcome, detail, elapsedSeconds, more, steps);
    }

    public Run without(Metric metric) {
        Map<String, Double> fewer = new HashMap<>(metrics);
        fewer.remove(metric.key());
        return new Run(outcome, detail, elapsedSeconds, fewer, steps);
    }

    public Run withSteps(List<Step> others) {
        return new Run(outcome, detail, elapsedSeconds, metrics, others);
    }

    public Run withElapsedSeconds(double seconds) {
        return new Run(outcome, detail, seconds, metrics, steps);
    }

    public Run withLogsIn(Path directory) {
        return new Run(
                outcome, detail + " (see " + directory + ")", elapsedSeconds, metrics, steps);
    }

    /** The steps in rising order of load, rather than in the order of the search. */
    public List<Step> stepsByLoad() {
        return Stream.ofNullable(steps)
                .flatMap(List::stream)
                .sorted(Comparator.comparingDouble(step -> step.get(Metric.OFFERED_RATE)))
                .toList();
    }

    public double get(Metric metric) {
        return metrics.get(metric.key());
    }
}
