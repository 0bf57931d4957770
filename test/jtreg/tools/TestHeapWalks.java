// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A heap walk lists each public object once, dead or alive, in every state of the heap
 * @run main/othervm/native -agentlib:Jvmti -Xmx128m -Xmn32m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k -XX:ParallelGCThreads=3 TestHeapWalks
 * @run main/othervm/native -agentlib:Jvmti -Xmx128m -Xmn32m -XX:NumaGenLocalHeaps=never
 *      -XX:+UseCompactObjectHeaders -XX:NumaGenFakeNodes=2 TestHeapWalks
 */

import static jdk.test.lib.Asserts.assertEquals;

import static numagen.testlib.Heap.KB;

import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Jcmd;
import numagen.testlib.Jvmti;
import numagen.testlib.Marking;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class TestHeapWalks {
    private static final int BATCH = 500;
    private static final long TAG = 7;
    private static final List<Needle> NEEDLES = new ArrayList<>();

    private record Needle(Payload payload, byte[] ballast) {}

    public static void main(String[] args) throws Exception {
        try (Marking marking = new Marking()) {
            Heap.fullPause();
            Counters start = Counters.read();
            publishBatch();
            assertListed(BATCH, "between garbage");
            Threads.inAnotherThread(TestHeapWalks::publishBatch);
            assertListed(2 * BATCH, "left by a thread that has ended");
            NEEDLES.subList(0, BATCH).clear();
            assertEquals(0L, start.pausesSince(), "pauses");
            assertListed(2 * BATCH, "dead, but not yet collected");

            Heap.youngPause();
            assertListed(BATCH, "as survivors");
            publishBatch();
            Heap.fullPause();
            NEEDLES.removeIf(needle -> needle.ballast()[0] % 2 == 0);
            marking.markAll();
            assertListed(2 * BATCH, "old, and half of them dead");
            marking.remark();
            assertListed(BATCH, "before scrubbing");
            marking.scrub();
            assertListed(BATCH, "after scrubbing");
            marking.evacuate();
            assertListed(BATCH, "after their evacuation");
        }
        countInFullPause();
    }

    private static void countInFullPause() throws Exception {
        Path file = Path.of("count.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectCountAfterGC");
            recording.start();
            NEEDLES.clear();
            for (int i = 0; i < 8; i++) {
                publishBatch();
            }
            Heap.fullPause();
            recording.dump(file);
        }
        long count = 0;
        for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
            if (event.getClass("objectClass").getName().equals(Payload.class.getName())) {
                count = event.getLong("count");
            }
        }
        assertEquals(8L * BATCH * Payload.OBJECTS / 2, count, "payloads that JFR counts");
    }

    /** Some of the ballast is large, or lies across the ends of chunks when it is old. */
    private static Object publishBatch() {
        for (int i = 0; i < BATCH; i++) {
            byte[] ballast = new byte[i % 97 == 0 ? 150 * KB : 1 + i];
            ballast[0] = (byte) i;
            NEEDLES.add(new Needle(Payload.create(i), ballast));
            Heap.churn(2 * KB);
        }
        return null;
    }

    private static void assertListed(int expected, String state) {
        String count =
                new OutputAnalyzer(Jcmd.run("GC.class_histogram -all -parallel=3"))
                        .firstMatch("(\\d+) +\\d+ +TestHeapWalks\\$Needle", 1);
        assertEquals(String.valueOf(expected), count, "needles in the histogram " + state);

        // A tool can revive the dead ones.
        Jvmti.tagInstances(Needle.class, TAG);
        Object[] found = Jvmti.objectsWithTag(TAG);
        assertEquals(expected, found.length, "needles tagged " + state);
        for (Object needle : found) {
            ((Needle) needle).payload().verify();
            Jvmti.setTag(needle, 0);
        }
    }
}
