// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import com.sun.management.GarbageCollectionNotificationInfo;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;

import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Waits for the monitors that began to listen before it, since listeners are called in turn. */
final class Notifications {
    private final Map<String, Long> delivered = new HashMap<>();

    Notifications() {
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) bean)
                    .addNotificationListener((each, _) -> take(each), null, null);
            record(bean.getName(), bean.getCollectionCount());
        }
    }

    private void take(Notification notification) {
        GarbageCollectionNotificationInfo info =
                GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
        record(info.getGcName(), info.getGcInfo().getId());
    }

    private synchronized void record(String collector, long count) {
        delivered.merge(collector, count, Math::max);
        notifyAll();
    }

    synchronized void await() throws InterruptedException {
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            while (delivered.get(bean.getName()) < bean.getCollectionCount()) {
                wait();
            }
        }
    }
}
