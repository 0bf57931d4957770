// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary jfr view gc has the heap's size around a marking, and each young pause is compared
 *      with the goal
 * @run main/othervm -Xmx128m -XX:+ExplicitGCInvokesConcurrent -XX:MaxGCPauseMillis=345
 *      -XX:TieredStopAtLevel=1 TestJfrView
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLTE;

import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

import numagen.testlib.Heap;
import numagen.testlib.JdkTool;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

public class TestJfrView {
    public static void main(String[] args) throws Exception {
        Path file = Path.of("view.jfr");
        try (Recording recording = new Recording()) {
            for (String kind : List.of("", "Young", "Old")) {
                recording.enable("jdk." + kind + "GarbageCollection");
            }
            recording.enable("jdk.GCHeapSummary");
            recording.enable("jdk.G1MMU");
            recording.start();
            System.gc();
            Heap.fullPause();
            recording.stop();
            recording.dump(file);
        }
        JdkTool.run("jfr view --width 160 gc " + file)
                .shouldMatch("Old Garbage Collection +[\\d.]+ MB +[\\d.]+ MB +0 s")
                .shouldNotContain("N/A");

        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        List<RecordedEvent> goals = ofType(events, "jdk.G1MMU");
        assertEquals(idsOf(ofType(events, "jdk.YoungGarbageCollection")), idsOf(goals));
        for (RecordedEvent goal : goals) {
            assertEquals(Duration.ofMillis(345), goal.getDuration("pauseTarget"));
            assertLTE(goal.getDuration("gcTime"), goal.getDuration("timeSlice"));
        }
    }

    private static List<RecordedEvent> ofType(List<RecordedEvent> events, String type) {
        return events.stream().filter(each -> each.getEventType().getName().equals(type)).toList();
    }

    private static List<Integer> idsOf(List<RecordedEvent> events) {
        return events.stream().map(event -> event.getInt("gcId")).sorted().toList();
    }
}
