// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.numagen.jmh.service.Window;
import org.numagen.jmh.support.Metric;

import java.util.Map;

class PauseLogTest {
    @Test
    void takesOnlyThePausesOfTheWindow() {
        String safepoint =
                "[%dns] Safepoint \"G1CollectFull\", Time since last: 9 ns, Reaching safepoint: 1"
                        + " ns, Total: %d ns, Threads: 1 runnable, 9 total\n";
        StringBuilder log =
                new StringBuilder(
                        """
                        [999ns] GC(1) Pause Full (System.gc()) 9M->1M(20M) 900.000ms
                        [1100ns] GC(2) Pause Young (Normal) 9M->1M(20M) 1.000ms
                        [1200ns] GC(3) Pause Full (G1 Compaction Pause) 9M->1M(20M) 200.000ms
                        [1300ns] GC(4) Pause Degenerated GC (Mark) 9M->1M(20M) 3,000ms
                        """);
        for (int millis = 1; millis <= 300; millis++) {
            log.append(safepoint.formatted(1000 + millis, millis * 1_000_000));
        }
        Window window = new Window(1000, 1200, Map.of(Metric.OPERATIONS, 1.0));
        assertEquals(
                Map.of(
                        Metric.OPERATIONS,
                        1.0,
                        Metric.FULL_PAUSES,
                        1.0,
                        Metric.PAUSE_P99,
                        0.198,
                        Metric.PAUSE_MAX,
                        0.2),
                new PauseLog(log.toString()).addedTo(window));
    }
}
