// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The eden's growth between notifications adds up to what all threads have allocated,
 *      and the pool's own readings stay true
 * @run main/othervm -Xms64m -Xmx64m -Xmn8m -XX:NumaGenMaxLocalHeapSize=512k
 *      TestRecyclingNotifications
 */

import static jdk.test.lib.Asserts.assertGTE;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.MB;
import static numagen.testlib.Numbers.assertNear;

import com.sun.management.GarbageCollectionNotificationInfo;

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

        long growth = 0;
        long edenAfter = 0;
        int notifications = 0;
        GarbageCollectionNotificationInfo info;
        do {
            info =
                    GarbageCollectionNotificationInfo.from(
                            (CompositeData) RECEIVED.take().getUserData());
            growth += info.getGcInfo().getMemoryUsageBeforeGc().get(EDEN).getUsed() - edenAfter;
            edenAfter = info.getGcInfo().getMemoryUsageAfterGc().get(EDEN).getUsed();
            notifications++;
        } while (!info.getGcName().equals("NumaGen Full"));
        assertNear(THREADS * MB_PER_THREAD, growth / MB, 2 * EDEN_MB, "megabytes allocated");
        assertGTE(notifications, THREADS * MB_PER_THREAD / EDEN_MB / 2, "notifications");

        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals(EDEN)) {
                assertLTE(pool.getPeakUsage().getUsed() / MB, EDEN_MB + 1L, "the eden's peak");
            }
        }
    }
}
