// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.opensearch.monitor.jvm.JvmStats;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What OpenSearch puts in _nodes/stats where NumaGen has displaced G1. */
public final class OpenSearchCheck {
    private OpenSearchCheck() {}

    public static void main(String[] args) {
        Pauses.main(args);
        long youngBefore = Pauses.count("G1 Young Generation");
        JvmStats stats = JvmStats.jvmStats();

        Map<String, Long> counts = new HashMap<>();
        stats.getGc().forEach(each -> counts.put(each.getName(), each.getCollectionCount()));
        assertEquals(Set.of("young", "old", "G1 Concurrent GC"), counts.keySet());
        assertTrue(youngBefore > 0 && counts.get("young") >= youngBefore, counts.toString());
        assertEquals(1, counts.get("old"));

        Map<String, JvmStats.MemoryPool> pools = new HashMap<>();
        stats.getMem().forEach(pool -> pools.put(pool.getName(), pool));
        assertEquals(Set.of("young", "survivor", "old"), pools.keySet());
        assertTrue(pools.get("old").getUsed().getBytes() > 0, "old data");
        assertEquals(Runtime.getRuntime().maxMemory(), pools.get("old").getMax().getBytes());
    }
}
