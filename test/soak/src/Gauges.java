// SPDX-License-Identifier: GPL-2.0-only
package numagen.soak;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.UnixOperatingSystemMXBean;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import javax.management.JMException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** Reads what this VM is using, as its operator would. */
final class Gauges {
    private static final double KB_PER_MB = 1024;

    /** Sizes are in megabytes. The pauses, in milliseconds, are those since the last sample. */
    record Sample(
            double resident,
            double nonHeap,
            long descriptors,
            double meanPause,
            long longestPause) {}

    private LongSummaryStatistics pauses = new LongSummaryStatistics();

    Gauges() {
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!bean.getName().endsWith("Cycles")) {
                ((NotificationEmitter) bean).addNotificationListener(this::onPause, null, null);
            }
        }
    }

    private synchronized void onPause(Notification event, Object unused) {
        CompositeData data = (CompositeData) event.getUserData();
        pauses.accept(GarbageCollectionNotificationInfo.from(data).getGcInfo().getDuration());
    }

    synchronized Sample read() throws IOException, JMException {
        String tracked = trackedMemory();
        UnixOperatingSystemMXBean system =
                ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class);
        Sample sample =
                new Sample(
                        megabytes("VmRSS:\\s+", Files.readString(Path.of("/proc/self/status"))),
                        megabytes("Total: .*committed=", tracked)
                                - megabytes("Java Heap .*committed=", tracked),
                        system.getOpenFileDescriptorCount(),
                        pauses.getAverage(),
                        Math.max(0, pauses.getMax()));
        pauses = new LongSummaryStatistics();
        return sample;
    }

    private static String trackedMemory() throws JMException {
        return (String)
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "vmNativeMemory",
                                new Object[] {new String[] {"summary"}},
                                new String[] {String[].class.getName()});
    }

    private static double megabytes(String before, String text) {
        Matcher kilobytes = Pattern.compile(before + "(\\d+)").matcher(text);
        if (!kilobytes.find()) {
            throw new IllegalStateException("there is no '" + before + "' in " + text);
        }
        return Long.parseLong(kilobytes.group(1)) / KB_PER_MB;
    }
}
