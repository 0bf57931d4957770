// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.stats.Estimate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * What report.js needs to draw one chart.
 *
 * @param categories the names of the positions 0, 1, 2 and so on; empty if positions are numbers
 */
record Chart(
        Kind kind, String title, String valueLabel, List<String> categories, List<Series> series) {
    /** Decides the chart's form. */
    enum Kind {
        RATIO,
        FOOTPRINT,
        HEAP,
        SPEEDUP,
        LATENCY
    }

    record Series(String name, List<Point> points) {}

    /** Has either a value or a problem. Without an interval, both bounds equal the value. */
    record Point(int position, Double value, Double low, Double high, String problem) {
        static Point of(int position, Figure figure, double factor) {
            Estimate estimate = figure.estimate();
            if (estimate == null) {
                return new Point(position, null, null, null, figure.problem());
            }
            double value = estimate.value() * factor;
            return estimate.hasInterval()
                    ? new Point(
                            position,
                            value,
                            estimate.low() * factor,
                            estimate.high() * factor,
                            null)
                    : new Point(position, value, value, value, null);
        }
    }

    /** A line for each point that cannot be drawn, so that none is a silent gap. */
    List<String> problems() {
        List<String> lines = new ArrayList<>();
        for (Series each : series) {
            Map<String, StringJoiner> places = new LinkedHashMap<>();
            for (Point point : each.points) {
                if (point.problem != null) {
                    places.computeIfAbsent(point.problem, _ -> new StringJoiner("; "))
                            .add(nameOf(point.position));
                }
            }
            places.forEach(
                    (problem, where) -> lines.add(each.name + " at " + where + ": " + problem));
        }
        return lines;
    }

    private String nameOf(int position) {
        return categories.isEmpty()
                ? Circumstances.plural(position, "thread")
                : categories.get(position);
    }
}
