// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.numagen.jmh.support.Metric;

import java.util.Map;

class GcLogTest {
    @Test
    void countsEachPauseOnce() {
        Map<Metric, Double> metrics =
                GcLog.parse(
                        """
                        Using G1
                        GC(0)   Evacuate Collection Set: 0.9ms
                        GC(0) Pause Young (Normal) (G1 Evacuation Pause) 23M->1M(64M) 1.500ms
                        GC(1) Concurrent Mark Cycle 9.000ms
                        GC(1) Pause Remark 5M->5M(64M) 0,250ms
                        GC(2) Y: Pause Mark Start (Major) 0.125ms
                        GC(2) Y: Concurrent Mark 7.000ms
                        GC(3) y: Pause Relocate Start 0.125ms
                        """);
        assertEquals(Map.of(Metric.PAUSES, 4.0, Metric.PAUSE_SECONDS, 0.002), metrics);
    }

    @Test
    void readsNumaGensCounters() {
        Map<Metric, Double> metrics =
                GcLog.parse(
                        """
                        Using NumaGen
                        Pauses: 4 young, 1 full, 31.0ms
                        Local collections: 1200 minor, 3 major, 45.1ms in all threads
                        minor_collections: 7
                        major_collections: 1
                        local_collection_nanos: 2000000
                        some_later_counter: 5
                        local_allocated_bytes: 900
                        shared_allocated_bytes: 100
                        died_locally_bytes: 750
                        """);
        assertEquals(0, metrics.get(Metric.PAUSES), "the summary is not a pause");
        assertEquals(8, metrics.get(Metric.LOCAL_COLLECTIONS));
        assertEquals(0.002, metrics.get(Metric.LOCAL_COLLECTION_SECONDS));
        assertEquals(0.25, metrics.get(Metric.ESCAPED_SHARE));
    }

    @Test
    void aLogThatWasSwitchedOffIsNotZeroPauses() {
        assertEquals(Map.of(), GcLog.parse(""));
    }
}
