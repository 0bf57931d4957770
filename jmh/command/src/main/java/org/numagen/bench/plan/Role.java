// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import static org.numagen.bench.plan.Collector.G1;
import static org.numagen.bench.plan.Collector.NUMAGEN;
import static org.numagen.bench.plan.Collector.PARALLEL;
import static org.numagen.bench.plan.Collector.ZGC;

import org.numagen.bench.results.Workload;

import java.util.List;

/**
 * What a workload stands for among the speed targets, and the collectors that this takes. The keys
 * are part of the results format.
 */
public enum Role {
    BANDWIDTH("bandwidth", NUMAGEN, PARALLEL, G1),
    /** Private or escaping work, whichever it measures as. */
    GENERAL("general", NUMAGEN, PARALLEL, G1),
    /** Timed as escaping work, whatever it measures as. */
    ESCAPING("escaping", NUMAGEN, PARALLEL, G1),
    PEAK("peak", NUMAGEN, PARALLEL),
    LATENCY("latency", NUMAGEN, ZGC),
    MINOR("minor", NUMAGEN),
    YOUNG_PAUSE("young-pause", NUMAGEN, PARALLEL),
    FULL_PAUSE("full-pause", NUMAGEN, PARALLEL),
    START_UP("start-up", NUMAGEN, G1);

    private final String key;
    private final List<Collector> collectors;

    Role(String key, Collector... collectors) {
        this.key = key;
        this.collectors = List.of(collectors);
    }

    public String key() {
        return key;
    }

    List<Collector> collectors() {
        return collectors;
    }

    public boolean playedBy(Workload workload) {
        return key.equals(workload.role());
    }
}
