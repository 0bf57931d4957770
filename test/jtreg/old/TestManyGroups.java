// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An evacuation with more groups than remembered sets, as under stress, finds the references to
 *      the later groups, whether they are older or newer than the marking
 * @run main/othervm -Xmx256m -XX:NumaGenLocalHeaps=never -XX:+NumaGenStressMarking -XX:ConcGCThreads=2
 *      -Xlog:gc+ergo=debug,gc+marking=debug:gc.log TestManyGroups
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGreaterThan;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class TestManyGroups {
    private static final String SORTING = "Concurrent Sort Remembered Sets";
    private static final String LAST_MIXED_PAUSE = "Evacuating (\\d+) of \\1 groups";

    private static final Random RANDOM = new Random(1);
    private static final List<Entry> ENTRIES = new ArrayList<>();

    private static final class Entry {
        final byte[] bytes = new byte[KB];
        Entry neighbour;
        int neighbourIndex;

        void link() {
            neighbourIndex = RANDOM.nextInt(ENTRIES.size());
            neighbour = ENTRIES.get(neighbourIndex);
        }
    }

    public static void main(String[] args) throws Exception {
        try (Marking marking = new Marking()) {
            for (int i = 0; i < 32 * MB / KB; i++) {
                ENTRIES.add(new Entry());
            }
            Heap.fullPause();
            ENTRIES.removeIf(entry -> RANDOM.nextBoolean());
            ENTRIES.forEach(Entry::link);

            Counters start = Counters.read();
            marking.start();
            marking.scrub();
            int sortings = GcLog.find(SORTING).size();
            int evacuations = GcLog.find(LAST_MIXED_PAUSE).size();
            while (GcLog.find(LAST_MIXED_PAUSE).size() == evacuations) {
                RANDOM.ints(100, 0, ENTRIES.size()).forEach(i -> ENTRIES.get(i).link());
                Heap.youngPause();
            }
            assertGreaterThan(GcLog.find(SORTING).size(), sortings, "sortings");
            assertGreaterThan(start.growthOf("old_evacuated_bytes"), 15L * MB);
            assertEquals(0L, start.fullPausesSince(), "full pauses");
        }
        for (Entry entry : ENTRIES) {
            if (entry.neighbour != ENTRIES.get(entry.neighbourIndex)) {
                throw new AssertionError("a reference has not followed its object");
            }
        }
    }
}
