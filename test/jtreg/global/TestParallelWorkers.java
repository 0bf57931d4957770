// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Two workers each copy in one young pause, and each compact in one full pause
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:ParallelGCThreads=2
 *      -XX:-UseDynamicNumberOfGCThreads -Xlog:gc+task=debug:gc.log TestParallelWorkers
 */

import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

public class TestParallelWorkers {
    /** On a busy machine one worker may finish a pause before the other wakes up. */
    private static final int ATTEMPTS = 10;

    private static final Payload[][] DATA = new Payload[100][];

    public static void main(String[] args) throws Exception {
        assertBothWorkersShare("copied", Heap::youngPause);
        assertBothWorkersShare("compacted", Heap::fullPause);
    }

    private static void assertBothWorkersShare(String work, Runnable pause) throws Exception {
        String line = "GC\\((\\d+)\\) Worker [01] \\(node \\d+\\) " + work + " [1-9]\\d* bytes";
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            replaceData();
            pause.run();
            Arrays.stream(DATA).flatMap(Arrays::stream).forEach(Payload::verify);

            List<String> pauseIds = GcLog.find(line).stream().map(match -> match.group(1)).toList();
            if (Set.copyOf(pauseIds).size() < pauseIds.size()) {
                return;
            }
        }
        throw new AssertionError("in no pause have both workers " + work + " objects");
    }

    private static void replaceData() {
        for (int i = 0; i < DATA.length; i++) {
            DATA[i] = IntStream.range(0, 120).mapToObj(Payload::create).toArray(Payload[]::new);
        }
    }
}
