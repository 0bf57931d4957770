// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import java.util.Locale;

/** The packages of benchmarks.jar, each with the timing that its benchmarks need. */
public enum Group {
    KERNELS(new Timing(1500, 1100), new Timing(10_000, 10_000)),
    NUMA(new Timing(1000, 1000), new Timing(10_000, 30_000)),
    MICRO(new Timing(600, 700), new Timing(5000, 5000)),
    LIBRARIES(new Timing(4200, 1400), new Timing(30_000, 20_000)),
    SERVICE(new Timing(2000, 3000), new Timing(20_000, 60_000));

    private static final Timing TINY = new Timing(0, 100);

    private final Timing quick;
    private final Timing full;

    /** Each phase lasts for at least one operation. */
    public record Timing(int warmupMillis, int measurementMillis) {}

    Group(Timing quick, Timing full) {
        this.quick = quick;
        this.full = full;
    }

    public Timing timing(Scale scale) {
        return switch (scale) {
            case TINY -> TINY;
            case QUICK -> quick;
            case FULL -> full;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
