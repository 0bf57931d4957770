// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary JFR records with both stock settings, names the collector and its pauses, and
 *      accounts for private allocation
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:TieredStopAtLevel=1 TestJfr
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

public class TestJfr {
    private static final int THREADS = 2;
    private static final long CHURN_BYTES = 32 * MB;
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
            assertEquals(
                    Set.of("NumaGen Full"),
                    valuesOf(events, "jdk.GCConfiguration", "oldCollector"));
            for (String type : List.of("jdk.YoungGarbageCollection", "jdk.OldGarbageCollection")) {
                assertFalse(valuesOf(events, type, "gcId").isEmpty(), type);
            }
            assertEquals(
                    valuesOf(events, "jdk.GarbageCollection", "gcId"),
                    valuesOf(events, "jdk.GCHeapSummary", "gcId"));
            assertFalse(valuesOf(events, "jdk.GCHeapSummary", "heapUsed").contains(0L));
        }
        checkAllocationEvents();
    }

    /** The events' sizes add up to what was allocated, although nearly all of it dies locally. */
    private static void checkAllocationEvents() throws Exception {
        Path file = Path.of("allocation.jfr");
        Counters start;
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectAllocationInNewTLAB");
            recording.enable("jdk.ObjectAllocationOutsideTLAB");
            recording.enable("jdk.GarbageCollection");
            start = Counters.read();
            recording.start();
            Heap.churn(CHURN_BYTES);
            recording.stop();
            recording.dump(file);
        }
        assertGT(start.growthOf("minor_collections"), 0L, "minor collections");
        long pauses = start.pausesSince();

        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        assertLTE(eventsOf(events, "jdk.GarbageCollection").count(), pauses, "collection events");
        long bytes =
                churnedBytes(events, "jdk.ObjectAllocationInNewTLAB", "tlabSize")
                        + churnedBytes(events, "jdk.ObjectAllocationOutsideTLAB", "allocationSize");
        assertLT(Math.abs(bytes - CHURN_BYTES), CHURN_BYTES / 10, bytes + " bytes in events");
    }

    private static long churnedBytes(List<RecordedEvent> events, String type, String field) {
        return eventsOf(events, type)
                .filter(event -> event.getClass("objectClass").getName().equals("[J"))
                .mapToLong(event -> event.getLong(field))
                .sum();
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
        return eventsOf(events, type)
                .map(event -> event.<Object>getValue(field))
                .collect(Collectors.toSet());
    }

    private static Stream<RecordedEvent> eventsOf(List<RecordedEvent> events, String type) {
        return events.stream().filter(event -> event.getEventType().getName().equals(type));
    }
}
