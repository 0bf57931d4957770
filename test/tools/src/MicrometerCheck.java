// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static numagen.tools.Allocations.MB;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

import jdk.jfr.consumer.RecordingStream;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Usage: MicrometerCheck YOUNG_BEAN FULL_BEAN. What Micrometer's JvmGcMetrics sees, and the recipe
 * of docs/observability.md for the rest.
 */
public final class MicrometerCheck {
    private static final int WORK_MB = 512;
    private static final int LIVE_MB = 16;
    private static final ThreadMXBean THREADS =
            ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final MeterRegistry registry;
    private final Allocations allocations = new Allocations();
    private final Notifications notifications = new Notifications();

    private MicrometerCheck(MeterRegistry registry) {
        this.registry = registry;
    }

    public static void main(String[] args) throws Exception {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (JvmGcMetrics metrics = new JvmGcMetrics()) {
            metrics.bindTo(registry);
            MicrometerCheck check = new MicrometerCheck(registry);
            check.seesAllocation(check.allocations::privateList);
            check.needsNoPauseForThat();
            check.seesAllocation(check.allocations::rareEscape);
            check.seesAllocation(check.allocations::sharedList);
            check.seesPauses(args[0], args[1]);
            check.seesOldData(args[1].equals("G1 Old Generation"));
            check.timesLocalCollectionsByRecipe();
        }
    }

    private void fullPause() throws InterruptedException {
        System.gc();
        notifications.await();
    }

    private void seesAllocation(Runnable operation) throws InterruptedException {
        fullPause();
        double before = megabytes("jvm.gc.memory.allocated");
        long bytesBefore = THREADS.getTotalThreadAllocatedBytes();
        Allocations.repeat(WORK_MB, operation);
        fullPause();
        double allocated = (double) (THREADS.getTotalThreadAllocatedBytes() - bytesBefore) / MB;
        assertEquals(allocated, megabytes("jvm.gc.memory.allocated") - before, allocated / 20);
    }

    private void needsNoPauseForThat() throws InterruptedException {
        double before = megabytes("jvm.gc.memory.allocated");
        Allocations.repeat(WORK_MB, allocations::privateList);
        notifications.await();
        assertEquals(WORK_MB, megabytes("jvm.gc.memory.allocated") - before, WORK_MB / 4);
    }

    private void seesPauses(String young, String full) {
        assertTrue(Pauses.count(young) > 0, "there were young pauses");
        assertEquals(Pauses.count(young), timed(young, "end of minor GC"));
        assertEquals(Pauses.count(full), timed(full, "end of major GC"));
        assertNull(registry.find("jvm.gc.pause").tags("cause", "No GC").timer());
    }

    private void seesOldData(boolean knowsFullCollector) throws InterruptedException {
        double promotedBefore = megabytes("jvm.gc.memory.promoted");
        double liveBefore = megabytes("jvm.gc.live.data.size");
        byte[] kept = new byte[LIVE_MB * MB];
        byte[] dropped = new byte[LIVE_MB * MB];
        fullPause();
        Reference.reachabilityFence(dropped);
        assertEquals(2 * LIVE_MB, megabytes("jvm.gc.memory.promoted") - promotedBefore, 2);
        if (knowsFullCollector) {
            assertEquals(2 * LIVE_MB, megabytes("jvm.gc.live.data.size") - liveBefore, 2);
        }

        dropped = null;
        fullPause();
        double used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        assertEquals(used / MB, megabytes("jvm.gc.live.data.size"), LIVE_MB / 2.0);
        assertTrue(megabytes("jvm.gc.live.data.size") >= LIVE_MB, "live data");
        assertEquals(Runtime.getRuntime().maxMemory() / MB, megabytes("jvm.gc.max.data.size"));
        Reference.reachabilityFence(kept);
    }

    private void timesLocalCollectionsByRecipe() throws InterruptedException {
        AtomicLong nanos = new AtomicLong();
        try (RecordingStream stream = new RecordingStream()) {
            stream.enable("jdk.NumaGenStatistics").withPeriod(Duration.ofSeconds(1));
            stream.onEvent(event -> nanos.set(event.getLong("localCollectionTime")));
            stream.startAsync();
            FunctionCounter.builder("numagen.local.time", nanos, total -> total.get() / 1e9)
                    .baseUnit("seconds")
                    .register(registry);

            FunctionCounter seconds = registry.get("numagen.local.time").functionCounter();
            while (seconds.count() == 0) {
                Thread.sleep(100);
            }
            for (double before = seconds.count(); seconds.count() == before; ) {
                Allocations.repeat(WORK_MB, allocations::privateList);
            }
            double uptime = ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
            assertTrue(seconds.count() < uptime, "seconds: " + seconds.count());
        }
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
