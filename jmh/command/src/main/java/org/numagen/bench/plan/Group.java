// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Workload;

import java.util.Locale;
import java.util.stream.Stream;

/** The packages of benchmarks.jar, each with the timing that its benchmarks need. */
public enum Group {
    KERNELS(new Timing(1500, 1100), new Timing(3000, 3000), new Timing(10_000, 10_000)),
    NUMA(new Timing(1000, 1000), new Timing(3000, 3000), new Timing(10_000, 30_000)),
    MIGRATION(new Timing(1000, 1000), new Timing(2000, 4000), new Timing(30_000, 10_000)),
    MICRO(new Timing(600, 700), new Timing(1000, 2000), new Timing(5000, 5000)),
    LIBRARIES(new Timing(4200, 1400), new Timing(10_000, 5000), new Timing(30_000, 20_000)),
    SERVICE(new Timing(2000, 3000), new Timing(3000, 8000), new Timing(20_000, 60_000));

    private static final Timing TINY = new Timing(0, 100);

    /** NumaGen needs about four seconds to learn who uses a part, and a few more to move it. */
    private static final Timing UNTIL_MOVED = new Timing(8000, 1500);

    private final Timing quick;
    private final Timing medium;
    private final Timing full;

    /** Each phase lasts for at least one operation. */
    public record Timing(int warmupMillis, int measurementMillis) {}

    Group(Timing quick, Timing medium, Timing full) {
        this.quick = quick;
        this.medium = medium;
        this.full = full;
    }

    public Timing timing(Scale scale) {
        return switch (scale) {
            case TINY -> TINY;
            case QUICK -> quick;
            case MEDIUM -> medium;
            case BRIEF -> this == MIGRATION ? UNTIL_MOVED : quick;
            case FULL -> full;
        };
    }

    /** The warm-up and measurement of one run. Nothing for a workload that is no benchmark. */
    public static double leastSeconds(Workload workload, Scale scale) {
        boolean isDacapo = workload.group().equals(Dacapo.GROUP);
        return Stream.of(values())
                .filter(
                        group ->
                                isDacapo
                                        ? group == LIBRARIES
                                        : group.toString().equals(workload.group()))
                .map(group -> group.timing(scale))
                .mapToDouble(timing -> (timing.warmupMillis + timing.measurementMillis) / 1e3)
                .sum();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
