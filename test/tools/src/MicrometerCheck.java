// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static numagen.tools.Allocations.MB;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.ThreadMXBean;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

import jdk.jfr.consumer.RecordingStream;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** What Micrometer's JvmGcMetrics sees, and the recipe of docs/observability.md for the rest. */
public final class MicrometerCheck {
    private static final int WORK_MB = 512;
    private static final int LIVE_MB = 16;
    private static final String CONCURRENT = "NumaGen Concurrent Cycles";
    private static final ThreadMXBean THREADS =
            ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final Allocations allocations = new Allocations();
    private final Semaphore fullPausesDelivered = new Semaphore(0);

    private MicrometerCheck() {}

    public static void main(String[] args) throws Exception {
        MicrometerCheck check = new MicrometerCheck();
        try (JvmGcMetrics metrics = new JvmGcMetrics()) {
            metrics.bindTo(check.registry);
            check.listenAfterMicrometer();
            check.seesWhatDiesLocally();
            check.seesRareEscapes();
            check.seesSharedAllocation();
            check.seesOldData();
            check.timesLocalCollectionsByRecipe();
        }
    }

    /** Notifications arrive in the order of the pauses, and listeners are called in turn. */
    private void listenAfterMicrometer() {
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) bean)
                    .addNotificationListener((received, _) -> take(received), null, null);
        }
    }

    /** This action is the last that a full pause notifies. */
    private void take(Notification notification) {
        CompositeData data = (CompositeData) notification.getUserData();
        if (GarbageCollectionNotificationInfo.from(data)
                .getGcAction()
                .equals("live data measured")) {
            fullPausesDelivered.release();
        }
    }

    private void fullPause() throws InterruptedException {
        System.gc();
        fullPausesDelivered.acquire();
    }

    private void assertSeesAllocation(Runnable operation) throws InterruptedException {
        fullPause();
        double before = megabytes("jvm.gc.memory.allocated");
        long bytesBefore = THREADS.getTotalThreadAllocatedBytes();
        Allocations.repeat(WORK_MB, operation);
        fullPause();
        double allocated = (double) (THREADS.getTotalThreadAllocatedBytes() - bytesBefore) / MB;
        assertEquals(allocated, megabytes("jvm.gc.memory.allocated") - before, allocated / 20);
    }

    private void seesWhatDiesLocally() throws InterruptedException {
        assertSeesAllocation(allocations::privateList);
        assertEquals(2, timed("NumaGen Full", "end of major GC"), "full pauses");
        assertNull(registry.find("jvm.gc.pause").tags("gc", CONCURRENT).timer());

        // It does not have to wait for a pause.
        long notifications = Pauses.count(CONCURRENT);
        Allocations.repeat(WORK_MB, allocations::privateList);
        assertTrue(Pauses.count(CONCURRENT) - notifications >= 4, "one for each eden");
    }

    private void seesRareEscapes() throws InterruptedException {
        assertSeesAllocation(allocations::rareEscape);
    }

    private void seesSharedAllocation() throws InterruptedException {
        assertSeesAllocation(allocations::sharedList);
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
        assertEquals(2 * LIVE_MB, megabytes("jvm.gc.live.data.size") - liveBefore, 2);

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
