// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The totals that NumaGen prints for {@code jcmd GC.heap_info} and {@code -Xlog:gc+stats}. */
public record NumaGenCounters(
        long localCollections,
        long localCollectionNanos,
        long allocatedBytes,
        long diedLocallyBytes) {
    private static final Pattern COUNTER =
            Pattern.compile("(\\w+): (\\d+)\\s*$", Pattern.MULTILINE);

    /** Empty if the text comes from another collector. */
    public static Optional<NumaGenCounters> parse(String text) {
        Map<String, Long> counters = new HashMap<>();
        COUNTER.matcher(text)
                .results()
                .forEach(line -> counters.put(line.group(1), Long.valueOf(line.group(2))));
        if (!counters.containsKey("died_locally_bytes")) {
            return Optional.empty();
        }
        return Optional.of(
                new NumaGenCounters(
                        counters.get("minor_collections") + counters.get("major_collections"),
                        counters.get("local_collection_nanos"),
                        counters.get("local_allocated_bytes")
                                + counters.get("shared_allocated_bytes"),
                        counters.get("died_locally_bytes")));
    }

    NumaGenCounters plus(NumaGenCounters other, int sign) {
        return new NumaGenCounters(
                localCollections + sign * other.localCollections,
                localCollectionNanos + sign * other.localCollectionNanos,
                allocatedBytes + sign * other.allocatedBytes,
                diedLocallyBytes + sign * other.diedLocallyBytes);
    }

    /** Adds these totals to the metrics, divided among so many operations. */
    public void addTo(Map<Metric, Double> metrics, double operations) {
        metrics.put(Metric.LOCAL_COLLECTIONS, localCollections / operations);
        metrics.put(Metric.LOCAL_COLLECTION_SECONDS, localCollectionNanos / 1e9 / operations);
        if (allocatedBytes > 0) {
            // Bytes allocated just before a window can die inside it, hence the lower bound.
            metrics.put(
                    Metric.ESCAPED_SHARE,
                    Math.max(0, 1 - (double) diedLocallyBytes / allocatedBytes));
        }
    }
}
