// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Each pause sends one notification. A local collection is neither notified, counted
 *      nor logged as a pause
 * @run main/othervm -Xms64m -Xmx64m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k -Xlog:gc,gc+local=debug:gc.log TestNotifications
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLTE;
import static jdk.test.lib.Asserts.assertTrue;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class TestNotifications {
    private static final String EDEN = "NumaGen Eden Space";
    private static final BlockingQueue<Notification> RECEIVED = new LinkedBlockingQueue<>();

    public static void main(String[] args) throws Exception {
        Counters start = Counters.read();
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!bean.getName().equals("NumaGen Concurrent Cycles")) {
                ((NotificationEmitter) bean)
                        .addNotificationListener((each, _) -> RECEIVED.add(each), null, null);
            }
        }

        collectLocally();
        assertEquals(0L, start.pausesSince(), "pauses");
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            assertEquals(0L, bean.getCollectionTime(), "time of " + bean.getName());
        }
        GcLog.assertContains("\\[gc,local *\\] Minor: ");
        GcLog.assertContains("\\[gc,local *\\] Major: ");
        assertEquals(1, GcLog.find("\\[gc *\\] (?!NUMA binding)").size(), "lines under gc alone");

        // Notifications arrive in order, so one for a local collection would be taken first.
        Heap.youngPause();
        assertNext("NumaGen Young", "end of minor GC", "WhiteBox Initiated Young GC");
        collectLocally();
        System.gc();
        assertNext("NumaGen Full", "end of major GC", "System.gc()");
        assertTrue(RECEIVED.isEmpty(), "no further notification");
    }

    private static void collectLocally() {
        Heap.minor();
        Heap.major();
    }

    private static void assertNext(String name, String action, String cause) throws Exception {
        GarbageCollectionNotificationInfo pause =
                GarbageCollectionNotificationInfo.from(
                        (CompositeData) RECEIVED.take().getUserData());
        assertEquals(name, pause.getGcName());
        assertEquals(action, pause.getGcAction());
        assertEquals(cause, pause.getGcCause());
        GcInfo details = pause.getGcInfo();
        assertEquals(1L, details.getId(), "the pause's number");
        long givenBack = 256 * Heap.KB;
        assertGT(details.getMemoryUsageBeforeGc().get(EDEN).getUsed(), givenBack, "eden before");
        assertLTE(details.getMemoryUsageAfterGc().get(EDEN).getUsed(), givenBack, "eden after");
    }
}
