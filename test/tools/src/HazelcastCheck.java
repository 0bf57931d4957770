// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.hazelcast.internal.metrics.MetricsRegistry;
import com.hazelcast.internal.metrics.ProbeLevel;
import com.hazelcast.internal.metrics.impl.MetricsRegistryImpl;
import com.hazelcast.internal.metrics.metricsets.GarbageCollectionMetricSet;
import com.hazelcast.logging.Logger;

/** Hazelcast's metrics where NumaGen has displaced G1. It starts no member, and opens no socket. */
public final class HazelcastCheck {
    private HazelcastCheck() {}

    public static void main(String[] args) throws Exception {
        Pauses.main(args);
        MetricsRegistryImpl registry = new MetricsRegistryImpl(Logger.noLogger(), ProbeLevel.INFO);
        try {
            GarbageCollectionMetricSet.register(registry);
            // A timer reads the beans, and writes these after the minor count.
            while (read(registry, "majorCount") + read(registry, "unknownCount") == 0) {
                Thread.sleep(10);
            }
            assertTrue(read(registry, "minorCount") > 0, "minor collections");
            assertEquals(1, read(registry, "majorCount"));
        } finally {
            registry.shutdown();
        }
    }

    private static long read(MetricsRegistry registry, String metric) {
        return registry.newLongGauge("gc." + metric).read();
    }
}
