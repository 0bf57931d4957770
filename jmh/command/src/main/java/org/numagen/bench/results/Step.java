// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import org.numagen.jmh.support.Metric;

import java.util.List;
import java.util.Map;

/**
 * One of the loads that a run offered.
 *
 * @param metrics as those of a {@link Run}, with a request as the operation
 */
public record Step(Map<String, Double> metrics) {
    public Step {
        Require.present(metrics, "metrics");
        metrics = Require.measurements(metrics);
        for (Metric metric : List.of(Metric.OFFERED_RATE, Metric.LATENCY_P999)) {
            Require.positive(metrics.get(metric.key()), metric.key());
        }
    }

    public static Step of(Map<Metric, Double> metrics) {
        return new Step(Run.byKey(metrics));
    }

    /** Zero if it was not measured. */
    public double get(Metric metric) {
        return metrics.getOrDefault(metric.key(), 0.0);
    }
}
