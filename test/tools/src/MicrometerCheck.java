// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static numagen.tools.Allocations.MB;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.concurrent.Semaphore;

import javax.management.NotificationEmitter;

/** What Micrometer's JvmGcMetrics sees, and what docs/observability.md says that it cannot. */
public final class MicrometerCheck {
    private static final int WORK_MB = 512;
    private static final int LIVE_MB = 16;

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final Allocations allocations = new Allocations();
    private final Semaphore fullPausesDelivered = new Semaphore(0);

    private MicrometerCheck() {}

    public static void main(String[] args) throws Exception {
        MicrometerCheck check = new MicrometerCheck();
        try (JvmGcMetrics metrics = new JvmGcMetrics()) {
            metrics.bindTo(check.registry);
            check.listenAfterMicrometer();
            check.missesWhatDiesLocally();
            check.seesSharedAllocation();
            check.seesOldData();
        }
    }

    /** Notifications arrive in the order of the pauses, and listeners are called in turn. */
    private void listenAfterMicrometer() {
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (bean.getName().equals("NumaGen Full")) {
                ((NotificationEmitter) bean)
                        .addNotificationListener(
                                (_, _) -> fullPausesDelivered.release(), null, null);
            }
        }
    }

    private void fullPause() throws InterruptedException {
        System.gc();
        fullPausesDelivered.acquire();
    }

    private void missesWhatDiesLocally() throws InterruptedException {
        Allocations.repeat(WORK_MB, allocations::privateList);
        fullPause();
        assertEquals(0, timed("NumaGen Young", "end of minor GC"), "young pauses");
        assertEquals(1, timed("NumaGen Full", "end of major GC"), "full pauses");
        assertNull(registry.find("jvm.gc.concurrent.phase.time").timer());
        double allocated = megabytes("jvm.gc.memory.allocated");
        assertTrue(allocated < WORK_MB / 8, "megabytes seen: " + allocated);
    }

    private void seesSharedAllocation() throws InterruptedException {
        double before = megabytes("jvm.gc.memory.allocated");
        Allocations.repeat(WORK_MB, allocations::sharedList);
        fullPause();
        assertEquals(WORK_MB, megabytes("jvm.gc.memory.allocated") - before, WORK_MB / 10.0);
        assertTrue(Pauses.count("NumaGen Young") > 0, "there were young pauses");
        assertEquals(Pauses.count("NumaGen Young"), timed("NumaGen Young", "end of minor GC"));
        assertEquals(Pauses.count("NumaGen Full"), timed("NumaGen Full", "end of major GC"));
    }

    private void seesOldData() throws InterruptedException {
        double promotedBefore = megabytes("jvm.gc.memory.promoted");
        double liveBefore = megabytes("jvm.gc.live.data.size");
        byte[] kept = new byte[LIVE_MB * MB];
        byte[] dropped = new byte[LIVE_MB * MB];
        fullPause();
        Reference.reachabilityFence(dropped);
        assertEquals(2 * LIVE_MB, megabytes("jvm.gc.memory.promoted") - promotedBefore, 2);
        assertEquals(liveBefore, megabytes("jvm.gc.live.data.size"), "growth goes unnoticed");

        dropped = null;
        fullPause();
        double used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        assertEquals(used / MB, megabytes("jvm.gc.live.data.size"), LIVE_MB / 2.0);
        assertTrue(megabytes("jvm.gc.live.data.size") >= LIVE_MB, "live data");
        assertEquals(Runtime.getRuntime().maxMemory() / MB, megabytes("jvm.gc.max.data.size"));
        Reference.reachabilityFence(kept);
    }

    private long timed(String collector, String action) {
        return registry
                .find("jvm.gc.pause")
                .tags("gc", collector, "action", action)
                .timers()
                .stream()
                .mapToLong(Timer::count)
                .sum();
    }

    private double megabytes(String meter) {
        return registry.get(meter).meter().measure().iterator().next().getValue() / MB;
    }
}
