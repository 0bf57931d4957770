// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary JFR records with both stock settings, and names the collector and its pauses
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:TieredStopAtLevel=1 TestJfr
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;

import static numagen.testlib.Heap.KB;

import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

public class TestJfr {
    private static final int THREADS = 2;
    private static final Payload[] LEAK = new Payload[10_000];

    public static void main(String[] args) throws Exception {
        for (String settings : List.of("default", "profile")) {
            List<RecordedEvent> events = record(settings);
            assertEquals(
                    Set.of("NumaGen Young", "NumaGen Full"),
                    valuesOf(events, "jdk.GarbageCollection", "name"));
            assertEquals(
                    Set.of("NumaGen Young"),
                    valuesOf(events, "jdk.GCConfiguration", "youngCollector"));
            assertEquals(
                    Set.of("Before GC", "After GC"), valuesOf(events, "jdk.GCHeapSummary", "when"));
            assertFalse(valuesOf(events, "jdk.ObjectAllocationSample", "weight").isEmpty());
            assertFalse(valuesOf(events, "jdk.OldObjectSample", "objectSize").isEmpty());
        }
    }

    private static List<RecordedEvent> record(String settings) throws Exception {
        Path file = Path.of(settings + ".jfr");
        try (Recording recording = new Recording(Configuration.getConfiguration(settings))) {
            recording.enable("jdk.OldObjectSample").with("cutoff", "infinity");
            recording.start();
            Threads.runAll(THREADS, TestJfr::work);
            Heap.youngPause();
            Arrays.stream(LEAK).forEach(Payload::verify);
            // Among garbage, a surviving sample is a matter of luck. Here every sample survives.
            Arrays.setAll(LEAK, Payload::create);
            System.gc();
            recording.stop();
            recording.dump(file);
        }
        Arrays.stream(LEAK).forEach(Payload::verify);
        return RecordingFile.readAllEvents(file);
    }

    private static void work(int thread) {
        for (int seed = thread; seed < LEAK.length; seed += THREADS) {
            Payload payload = Payload.create(seed);
            Heap.churn(KB);
            LEAK[seed] = payload;
        }
    }

    private static Set<Object> valuesOf(List<RecordedEvent> events, String type, String field) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(type))
                .map(event -> event.<Object>getValue(field))
                .collect(Collectors.toSet());
    }
}
