// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A remark tells what it has freed apart from what its pause has tenured, and the sizes
 *      are those that the pools had
 * @run main/othervm -Xms128m -Xmx128m -Xmn64m -XX:MaxTenuringThreshold=0 TestRemarkNotifications
 * @run main/othervm -Xms128m -Xmx128m -Xmn64m -XX:MaxTenuringThreshold=0 -XX:+NumaGenG1Names
 *      TestRemarkNotifications
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGTE;
import static jdk.test.lib.Asserts.assertLTE;
import static jdk.test.lib.Asserts.assertNotEquals;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;
import static numagen.testlib.Numbers.assertNear;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class TestRemarkNotifications {
    private static final boolean AS_G1 = WhiteBox.getWhiteBox().getBooleanVMFlag("NumaGenG1Names");
    private static final String OLD = AS_G1 ? "G1 Old Gen" : "NumaGen Old Gen";
    private static final String EDEN = AS_G1 ? "G1 Eden Space" : "NumaGen Eden Space";
    private static final String REMARK = "end of concurrent GC pause";
    private static final int DEAD_MB = 8;
    private static final int TENURED_MB = 16;
    private static final BlockingQueue<Notification> RECEIVED = new LinkedBlockingQueue<>();

    private static Object shared;

    public static void main(String[] args) throws Exception {
        try (Marking marking = new Marking()) {
            shared = new byte[DEAD_MB * KB][KB - 16];
            Heap.fullPause();
            shared = null;
            marking.markAll();
            for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
                ((NotificationEmitter) bean)
                        .addNotificationListener((each, _) -> RECEIVED.add(each), null, null);
            }
            shared = new byte[TENURED_MB * KB][KB - 16];
            long oldBefore = oldPool().getUsage().getUsed();
            marking.scrub();
            Heap.fullPause();

            GcInfo young = next("end of minor GC");
            assertEquals(oldBefore, before(young, OLD), "old data before the pause");
            assertGTE(before(young, EDEN), (long) TENURED_MB * MB, "the eden before the pause");
            assertLTE(after(young, EDEN), 256L * KB, "the eden after the pause");

            // A remark that runs out of time is tried again.
            GcInfo remark = next(REMARK);
            while (after(remark, OLD) == before(remark, OLD)) {
                remark = next(REMARK);
            }
            assertNear(TENURED_MB, (before(remark, OLD) - oldBefore) / (double) MB, 2, "tenured");
            assertNear(
                    DEAD_MB, (before(remark, OLD) - after(remark, OLD)) / (double) MB, 1, "dead");
            assertLTE(before(remark, EDEN), 256L * KB, "the eden before the remark");

            GcInfo full = next("end of major GC");
            assertEquals(after(remark, OLD), before(full, OLD), "old data after the remark");
            assertEquals(oldPool().getCollectionUsage().getUsed(), after(full, OLD), "live data");
        }
    }

    /** Skips notifications of other actions. */
    private static GcInfo next(String action) throws InterruptedException {
        while (true) {
            GarbageCollectionNotificationInfo info =
                    GarbageCollectionNotificationInfo.from(
                            (CompositeData) RECEIVED.take().getUserData());
            if (info.getGcAction().equals(action)) {
                return info.getGcInfo();
            }
            assertNotEquals("end of major GC", info.getGcAction(), "it comes after " + action);
        }
    }

    private static long before(GcInfo info, String pool) {
        return info.getMemoryUsageBeforeGc().get(pool).getUsed();
    }

    private static long after(GcInfo info, String pool) {
        return info.getMemoryUsageAfterGc().get(pool).getUsed();
    }

    private static MemoryPoolMXBean oldPool() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals(OLD))
                .findFirst()
                .orElseThrow();
    }
}
