// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.stats.Estimate;

/** The speed targets: each is a limit on one kind of figure. */
enum Target {
    BANDWIDTH_TIME("Bandwidth-bound work: time / best peer's", 0.65),
    GENEROUS_MEAN_TIME("Programs, generous heap: mean time / best peer's", 1.00),
    GENEROUS_TIME("Programs and kernels, generous heap: time / best peer's", 1.05),
    TIGHT_MEAN_TIME("Programs, tight heap: mean time / best peer's", 0.85),
    TIGHT_TIME("Programs and kernels, tight heap: time / best peer's", 1.05),
    LOCAL_SHARE("Mostly private work: share that dies locally", 0.85),
    RING_SHARE("Long-lived private holder: share that dies locally", 0.90),
    RING_TIME("Long-lived private holder: time / renewed holder's", 1.10),
    BLOCKING_TIME("Virtual threads that block: time / best peer's", 1.03),
    OTHER_TIME("Other work: time / best peer's", 1.10),
    RARE_PAUSES("Under 1% escaping: pauses / Parallel's", 1.0 / 20),
    LATENCY_P99("Service at 60% load: p99 / ZGC's", 1),
    LATENCY_P999("Service at 60% load: p99.9 / ZGC's", 1),
    PEAK_THROUGHPUT("Service: peak throughput / Parallel's", 0.95),
    FOOTPRINT("Under 1% escaping, in 1 GB: RSS / Parallel's", 0.35),
    MEDIAN_MINOR("Minor collection: median", 20e-6),
    PAUSE_LENGTH("Pause length / Parallel's", 1.15),
    PAUSE_GROWTH("Pause length / that at a tenth of the live set", 12),
    START_UP("Start-up: time / G1's", 1.10);

    private final String description;
    private final double limit;

    Target(String description, double limit) {
        this.description = description;
        this.limit = limit;
    }

    Attainment judge(Figure figure) {
        Estimate estimate = figure.estimate();
        if (estimate == null) {
            return Attainment.NOT_MEASURED;
        }
        if (!estimate.hasInterval()) {
            return Attainment.NOT_RESOLVED;
        }
        boolean lowWithin = excess(estimate.low()) <= 0;
        boolean highWithin = excess(estimate.high()) <= 0;
        if (lowWithin != highWithin) {
            return Attainment.NOT_RESOLVED;
        }
        return lowWithin ? Attainment.MET : Attainment.MISSED;
    }

    /** How far a value lies on the wrong side of the limit. */
    double excess(double value) {
        return isFloor() ? limit - value : value - limit;
    }

    private boolean isFloor() {
        return this == PEAK_THROUGHPUT || this == LOCAL_SHARE || this == RING_SHARE;
    }

    String limitText() {
        return (isFloor() ? "≥ " : "≤ ") + format(new Estimate(limit, Double.NaN, Double.NaN));
    }

    String format(Estimate estimate) {
        return this == MEDIAN_MINOR ? Units.seconds(estimate) : Units.ratio(estimate, 3);
    }

    @Override
    public String toString() {
        return description;
    }
}
