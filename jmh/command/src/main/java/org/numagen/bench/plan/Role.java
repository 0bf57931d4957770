// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import static org.numagen.bench.plan.Collector.G1;
import static org.numagen.bench.plan.Collector.NUMAGEN;
import static org.numagen.bench.plan.Collector.NUMAGEN_RENEWING;
import static org.numagen.bench.plan.Collector.PARALLEL;
import static org.numagen.bench.plan.Collector.ZGC;

import org.numagen.bench.results.Workload;

import java.util.List;
import java.util.Set;

/**
 * What a workload stands for among the speed targets, and the collectors that this takes. The keys
 * are part of the results format.
 */
public enum Role {
    BANDWIDTH("bandwidth", NUMAGEN, PARALLEL, G1),
    /** A real program, in a generous and in a tight heap. */
    PROGRAM("program", NUMAGEN, PARALLEL, G1),
    /** The same, where most bytes must die locally. Of a kernel too, which is in no mean. */
    LOCAL("local", NUMAGEN, PARALLEL, G1),
    /** Private buffers in a holder that lasts, against those in one that is renewed. */
    RING("ring", NUMAGEN, NUMAGEN_RENEWING),
    BLOCKING("blocking", NUMAGEN, PARALLEL, G1),
    /** Any other timed work. */
    GENERAL("general", NUMAGEN, PARALLEL, G1),
    /** Work that lets under 1% escape, for its pauses and its memory. */
    FOOTPRINT("footprint", NUMAGEN, PARALLEL),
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

    /**
     * Pre-touched heaps would hide a footprint, and the others have no rival or keep time by the
     * clock.
     */
    boolean takesTurns() {
        return !Set.of(FOOTPRINT, LATENCY, MINOR, START_UP).contains(this);
    }

    public boolean playedBy(Workload workload) {
        return key.equals(workload.role());
    }
}
