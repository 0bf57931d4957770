// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The log, JFR and GC.numagen say why a thread has opted out, and JFR has the counters
 * @run main/othervm -Xmx256m -XX:-NumaGenVerify -Xlog:gc+local=debug:gc.log TestOptOutReports
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertGTE;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Jcmd;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

public class TestOptOutReports {
    private static final String REASON = "most bytes escape";
    private static final String OPTED_OUT =
            "Thread " + Thread.currentThread().threadId() + " has opted out: " + REASON;
    private static final Map<String, String> COUNTER_OF_FIELD =
            Map.of(
                    "localAllocated", "local_allocated_bytes",
                    "diedLocally", "died_locally_bytes",
                    "published", "published_bytes",
                    "minorCollections", "minor_collections",
                    "localCollectionTime", "local_collection_nanos",
                    "optOuts", "opt_outs");

    private static volatile Object sink;

    public static void main(String[] args) throws Exception {
        Path file = Path.of("default.jfr");
        Counters before;
        try (Recording recording = new Recording(Configuration.getConfiguration("default"))) {
            recording.enable("jdk.NumaGenStatistics").with("period", "everyChunk");
            recording.start();
            Heap.minor();
            optOut();
            before = Counters.read();
            recording.stop();
            recording.dump(file);
        }
        Counters after = Counters.read();
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);

        RecordedEvent optOut = last(events, "jdk.NumaGenOptOut");
        assertEquals(REASON, optOut.getString("reason"));
        assertEquals(Thread.currentThread().threadId(), optOut.getThread().getJavaThreadId());
        assertGT(optOut.getLong("escaped"), optOut.getLong("allocated") / 2, "bytes escaped");
        assertGTE(optOut.getLong("retryAfter"), 64L * MB, "bytes until the next try");
        GcLog.assertContains("Opt out: " + REASON + "\\. Allocated \\d+K, escaped \\d+K");

        RecordedEvent totals = last(events, "jdk.NumaGenStatistics");
        COUNTER_OF_FIELD.forEach(
                (field, counter) -> {
                    assertGT(before.get(counter), 0L, counter);
                    assertGTE(totals.getLong(field), before.get(counter), field);
                    assertLTE(totals.getLong(field), after.get(counter), field);
                });

        // Reading the recording may have led to another opt-out, with twice the wait.
        Heap.churn(2 * optOut.getLong("retryAfter") + MB);
        status().shouldNotContain(OPTED_OUT);
    }

    private static void optOut() {
        for (int done = 0; !status().contains(OPTED_OUT); done++) {
            assertLT(done, KB, "megabytes shared without an opt-out");
            for (int i = 0; i < KB; i++) {
                sink = new byte[KB];
            }
        }
    }

    private static OutputAnalyzer status() {
        return new OutputAnalyzer(Jcmd.run("GC.numagen"));
    }

    private static RecordedEvent last(List<RecordedEvent> events, String type) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(type))
                .max(Comparator.comparing(RecordedEvent::getStartTime))
                .orElseThrow();
    }
}
