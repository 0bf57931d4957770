// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Logs, beans and JFR report a marking's pauses as young ones, and its other time as none
 * @run main/othervm -Xmx128m -XX:MaxGCPauseMillis=200 -Xlog:gc:gc.log TestMarkingReports
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGreaterThanOrEqual;
import static jdk.test.lib.Asserts.assertLessThan;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

public class TestMarkingReports {
    private static final byte[][] ROWS = new byte[64 * MB / (4 * KB)][];

    public static void main(String[] args) throws Exception {
        Path file = Path.of("marking.jfr");
        try (Marking marking = new Marking();
                Recording recording = new Recording()) {
            recording.enable("jdk.GarbageCollection");
            recording.start();
            for (int i = 0; i < ROWS.length; i++) {
                ROWS[i] = new byte[4 * KB];
            }
            Heap.fullPause();
            for (int i = 0; i < ROWS.length; i++) {
                ROWS[i] = i % 4 == 0 ? ROWS[i] : null;
            }
            long usedBefore = oldUsageAfterCollection();
            Counters start = Counters.read();
            marking.start();
            marking.scrub();
            assertEquals(GcLog.find("Concurrent Start|Remark").size(), (int) start.pausesSince());
            long freed = usedBefore - oldUsageAfterCollection();
            assertLessThan(Math.abs(freed - 48 * MB), 2L * MB, "the error in the live data");
            marking.evacuate();
            assertGreaterThanOrEqual(start.growthOf("old_evacuated_bytes"), 8L * MB);
            recording.dump(file);
        }
        for (String kind : List.of("Concurrent Start", "Remark", "Mixed")) {
            GcLog.assertContains("Pause Young \\(" + kind + "\\) \\(.+\\) \\d+M->\\d+M.+ms$");
        }
        GcLog.assertContains("GC\\(\\d+\\) Concurrent Mark Cycle [\\d.]+ms$");

        List<RecordedEvent> markings =
                RecordingFile.readAllEvents(file).stream()
                        .filter(event -> event.getString("name").equals("NumaGen Old"))
                        .toList();
        assertEquals(1, markings.size(), "events for markings");
        assertEquals(Duration.ZERO, markings.getFirst().getDuration("sumOfPauses"));
    }

    private static long oldUsageAfterCollection() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("NumaGen Old Gen"))
                .findFirst()
                .orElseThrow()
                .getCollectionUsage()
                .getUsed();
    }
}
