// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static numagen.tools.Allocations.MB;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

import java.util.ArrayList;
import java.util.List;

/** Micrometer's live data follows a leak from marking to marking. System.gc() has to start one. */
public final class LiveDataCheck {
    private static final int STEP_MB = 8;
    private static final List<Object> LEAK = new ArrayList<>();

    private LiveDataCheck() {}

    public static void main(String[] args) throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (JvmGcMetrics metrics = new JvmGcMetrics()) {
            metrics.bindTo(registry);
            Notifications notifications = new Notifications();
            double[] live = new double[4];
            for (int i = 0; i < live.length; i++) {
                LEAK.add(new byte[STEP_MB * 1024][1024 - 16]);
                LEAK.add(new byte[MB]);
                System.gc();
                LEAK.removeLast();
                System.gc();
                notifications.await();
                live[i] = registry.get("jvm.gc.live.data.size").gauge().value() / MB;
                assertEquals(i * STEP_MB, live[i] - live[0], 2, "growth of live data");
            }
        }
    }
}
