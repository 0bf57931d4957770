// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The eden's growth between notifications adds up to what all threads have allocated,
 *      batches report no more than has died locally, and the pool's own readings stay true
 * @run main/othervm -Xms64m -Xmx64m -Xmn8m -XX:NumaGenMaxLocalHeapSize=512k
 *      TestRecyclingNotifications
 * @run main/othervm -Xms64m -Xmx64m -Xmn8m -XX:NumaGenLocalHeaps=never TestRecyclingNotifications
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGTE;
import static jdk.test.lib.Asserts.assertLTE;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.MB;
import static numagen.testlib.Numbers.assertNear;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import com.sun.management.ThreadMXBean;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class TestRecyclingNotifications {
    private static final String EDEN = "NumaGen Eden Space";
    private static final int EDEN_MB = 8;
    private static final int THREADS = 4;
    private static final int MB_PER_THREAD = 100;
    private static final BlockingQueue<Notification> RECEIVED = new LinkedBlockingQueue<>();

    public static void main(String[] args) throws Exception {
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) bean)
                    .addNotificationListener((each, _) -> RECEIVED.add(each), null, null);
        }
        Threads.runAll(THREADS, _ -> Heap.churn(MB_PER_THREAD * MB));
        System.gc();
        long allocated =
                ManagementFactory.getPlatformMXBean(ThreadMXBean.class)
                        .getTotalThreadAllocatedBytes();

        long growth = 0;
        long edenAfter = 0;
        long batches = 0;
        int notifications = 0;
        GarbageCollectionNotificationInfo info;
        do {
            info =
                    GarbageCollectionNotificationInfo.from(
                            (CompositeData) RECEIVED.take().getUserData());
            GcInfo sizes = info.getGcInfo();
            long edenBefore = sizes.getMemoryUsageBeforeGc().get(EDEN).getUsed();
            growth += edenBefore - edenAfter;
            edenAfter = sizes.getMemoryUsageAfterGc().get(EDEN).getUsed();
            if (info.getGcAction().equals("end of concurrent GC")) {
                assertTrue(Heap.hasLocalHeaps(), "a batch needs local collections");
                batches += edenBefore - edenAfter;
            }
            notifications++;
        } while (!info.getGcName().equals("NumaGen Full"));
        assertNear(allocated / MB, growth / MB, 2 * EDEN_MB, "megabytes allocated");
        assertGTE(notifications, THREADS * MB_PER_THREAD / EDEN_MB / 2, "notifications");
        assertLTE(batches, Counters.read().get("died_locally_bytes"), "bytes in batches");

        // Notifications arrive in order, so a made-up one after the last pause would come first.
        System.gc();
        info =
                GarbageCollectionNotificationInfo.from(
                        (CompositeData) RECEIVED.take().getUserData());
        assertEquals("end of major GC", info.getGcAction());

        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals(EDEN)) {
                assertLTE(pool.getPeakUsage().getUsed() / MB, EDEN_MB + 1L, "the eden's peak");
            }
        }
    }
}
