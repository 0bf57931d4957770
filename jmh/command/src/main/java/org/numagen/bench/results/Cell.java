// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The runs of a workload in one configuration. Runs at the same index in different cells belong to
 * the same round, so they ran close together and can be paired.
 */
public record Cell(Configuration configuration, List<Run> runs) {
    public Cell {
        Require.present(configuration, "configuration");
        Require.present(runs, "runs");
        runs = new ArrayList<>(runs); // It grows as the experiment goes.
    }

    public int runsLeft(int forks) {
        boolean abandoned = runs.stream().anyMatch(run -> !run.outcome().worthRepeating());
        return abandoned ? 0 : Math.max(0, forks - runs.size());
    }

    /** Why this cell has no figures. One bad run is enough: the survivors would flatter it. */
    public Optional<String> problem() {
        if (runs.isEmpty()) {
            return Optional.of("not run");
        }
        StringJoiner text = new StringJoiner(", ");
        for (Outcome outcome : Outcome.values()) {
            long count = runs.stream().filter(run -> run.outcome() == outcome).count();
            if (outcome != Outcome.OK && count > 0) {
                String share = outcome.failure() ? " (" + count + " of " + runs.size() + ")" : "";
                text.add(outcome.label() + share);
            }
        }
        return text.length() == 0 ? Optional.empty() : Optional.of(text.toString());
    }

    public boolean sound() {
        return problem().isEmpty();
    }

    public boolean has(Metric metric) {
        return !runs.isEmpty()
                && runs.stream().allMatch(run -> run.metrics().containsKey(metric.key()));
    }

    public double[] values(Metric metric) {
        return runs.stream().mapToDouble(run -> run.get(metric)).toArray();
    }
}
