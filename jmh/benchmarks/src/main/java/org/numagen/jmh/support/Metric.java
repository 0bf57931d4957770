// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a run measures. The keys are part of the results format: add to them, never change one. */
public enum Metric {
    WALL_SECONDS("wallSeconds", "s/op"),
    CPU_SECONDS("cpuSeconds", "s/op"),
    PAUSE_CPU_SECONDS("pauseCpuSeconds", "s/op"),
    CONCURRENT_CPU_SECONDS("concurrentCpuSeconds", "s/op"),
    PEAK_RSS_BYTES("peakRssBytes", "B"),
    LIVE_BYTES("liveBytes", "B"),
    MINIMUM_HEAP_BYTES("minimumHeapBytes", "B"),
    OPERATIONS("operations", "op"),
    PAUSES("pauses", "1/op"),
    PAUSE_SECONDS("pauseSeconds", "s/op"),
    PAUSE_P99("pauseP99Seconds", "s"),
    PAUSE_MAX("pauseMaxSeconds", "s"),
    FULL_PAUSES("fullPausesInAll", "1"),
    YOUNG_PAUSES("youngPauses", "1/op"),
    YOUNG_PAUSE_SECONDS("youngPauseSeconds", "s/op"),
    LOCAL_COLLECTIONS("localCollections", "1/op"),
    LOCAL_COLLECTION_SECONDS("localCollectionSeconds", "s/op"),
    MEDIAN_MINOR_SECONDS("medianMinorSeconds", "s"),
    ESCAPED_SHARE("escapedShare", "B/B"),
    OFFERED_RATE("offeredRequestsPerSecond", "1/s"),
    HIGHEST_RATE("highestRequestsPerSecond", "1/s"),
    LATENCY_LIMIT("latencyLimitSeconds", "s"),
    LATENCY_P50("latencyP50Seconds", "s"),
    LATENCY_P90("latencyP90Seconds", "s"),
    LATENCY_P99("latencyP99Seconds", "s"),
    LATENCY_P999("latencyP999Seconds", "s"),
    LATENCY_P9999("latencyP9999Seconds", "s"),
    LATENCY_MAX("latencyMaxSeconds", "s");

    /** The latency metrics by their percentile, in rising order. */
    public static final SortedMap<Double, Metric> LATENCIES =
            Collections.unmodifiableSortedMap(
                    new TreeMap<>(
                            Map.of(
                                    50.0,
                                    LATENCY_P50,
                                    90.0,
                                    LATENCY_P90,
                                    99.0,
                                    LATENCY_P99,
                                    99.9,
                                    LATENCY_P999,
                                    99.99,
                                    LATENCY_P9999,
                                    100.0,
                                    LATENCY_MAX)));

    private final String key;
    private final String unit;

    Metric(String key, String unit) {
        this.key = key;
        this.unit = unit;
    }

    public String key() {
        return key;
    }

    public String unit() {
        return unit;
    }
}
