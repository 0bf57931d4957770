// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary JFR's leak profiler finds a leak among garbage that dies locally
 * @run main/othervm -Xms256m -Xmx256m -Xmn32m -XX:-NumaGenVerify TestJfrLeakProfiler
 */

import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordingFile;

import numagen.testlib.Heap;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;

public class TestJfrLeakProfiler {
    /** Together they fill less than the eden, so they bring about no pause of their own. */
    private static final short[][] LEAK = new short[KB][];

    public static void main(String[] args) throws Exception {
        Path file = Path.of("leak.jfr");
        Random random = new Random(1);
        try (Recording recording = new Recording()) {
            recording.enable("jdk.OldObjectSample").with("cutoff", "0 ns");
            recording.start();
            Heap.fullPause();
            for (int i = 0; i < LEAK.length; i++) {
                LEAK[i] = new short[4 * KB];
                Heap.churn(random.nextInt(MB));
            }
            recording.stop();
            recording.dump(file);
        }
        List<String> types =
                RecordingFile.readAllEvents(file).stream()
                        .map(sample -> sample.<RecordedObject>getValue("object"))
                        .map(object -> object.getClass("type").getName())
                        .toList();
        assertGT(types.stream().filter("[S"::equals).count(), 3L, "leaked samples in " + types);
    }
}
