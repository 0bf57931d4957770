// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Where NumaGen displaces G1, a monitor finds the beans, pools, notifications and JFR
 *      names that it finds under G1 itself
 * @run driver TestG1Names
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertThrows;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import com.sun.management.GarbageCollectionNotificationInfo;

import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.ChildVm;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class TestG1Names {
    private static final String G1 =
            "-XX:+UseG1GC -XX:NumaGenLocalHeaps=never -XX:MetaspaceSize=128m -Xms32m -Xmx32m"
                    + " -XX:+ExplicitGCInvokesConcurrent -Xlog:gc:stderr";

    /** Has young pauses, a marking and full pauses, and prints all that it is told of them. */
    static class Monitor {
        private static final List<GarbageCollectorMXBean> COLLECTORS =
                ManagementFactory.getGarbageCollectorMXBeans();
        private static final BlockingQueue<Notification> RECEIVED = new LinkedBlockingQueue<>();
        private static final Set<String> SEEN = new TreeSet<>();
        private static Object shared;

        public static void main(String[] args) throws Exception {
            printBeans();
            for (GarbageCollectorMXBean bean : COLLECTORS) {
                ((NotificationEmitter) bean)
                        .addNotificationListener((each, _) -> RECEIVED.add(each), null, null);
            }
            Path file = Path.of("names.jfr");
            try (Recording recording = new Recording()) {
                recording.enable("jdk.GarbageCollection");
                recording.enable("jdk.GCConfiguration");
                recording.start();
                System.gc();
                for (int i = 0; i < KB; i++) {
                    shared = new byte[64 * KB];
                }
                assertThrows(OutOfMemoryError.class, () -> shared = new byte[32 * MB]);
                recording.dump(file);
            }
            for (String cause = ""; !cause.equals("G1 Compaction Pause"); ) {
                cause = read(RECEIVED.take());
            }
            RecordingFile.readAllEvents(file).forEach(Monitor::read);
            // NumaGen has no cause of its own for large objects.
            SEEN.removeIf(line -> line.contains("Humongous"));
            SEEN.forEach(System.out::println);
        }

        private static void printBeans() {
            for (GarbageCollectorMXBean bean : COLLECTORS) {
                System.out.println(bean.getName() + List.of(bean.getMemoryPoolNames()));
            }
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                System.out.println(
                        List.of(
                                pool.getName(),
                                pool.getType(),
                                pool.getUsage().getMax(),
                                pool.isUsageThresholdSupported(),
                                pool.isCollectionUsageThresholdSupported(),
                                List.of(pool.getMemoryManagerNames())));
            }
        }

        private static String read(Notification notification) {
            GarbageCollectionNotificationInfo info =
                    GarbageCollectionNotificationInfo.from(
                            (CompositeData) notification.getUserData());
            SEEN.add(String.join(", ", info.getGcName(), info.getGcAction(), info.getGcCause()));
            return info.getGcCause();
        }

        private static void read(RecordedEvent event) {
            for (String field : List.of("name", "cause", "youngCollector", "oldCollector")) {
                if (event.hasField(field)) {
                    SEEN.add(field + ": " + event.getString(field));
                }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        OutputAnalyzer g1 =
                ChildVm.runRelease(G1 + " -XX:-UseNumaGenGC", Monitor.class)
                        .shouldHaveExitValue(0)
                        .shouldContain("Using G1");
        OutputAnalyzer numaGen =
                ChildVm.runRelease(G1, Monitor.class)
                        .shouldHaveExitValue(0)
                        .shouldContain("Using NumaGen")
                        .shouldContain("G1 Young Generation, end of minor GC, G1 Evacuation Pause")
                        .shouldContain("G1 Concurrent GC, end of concurrent GC pause, No GC")
                        .shouldContain("name: G1Full");
        assertEquals(g1.getStdout(), numaGen.getStdout());
    }
}
