// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Old data that is replaced all the time needs no full pause, and one that comes because a
 *      marking is held up loses nothing
 * @comment With so long a goal, pauses catch up with a marking however slow the machine is.
 * @run main/othervm -Xmx96m -XX:MaxGCPauseMillis=60000 -Xlog:gc:gc.log TestSteadyState
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGreaterThan;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Marking;

import java.util.Random;

public class TestSteadyState {
    private static final int ROW_BYTES = 4 * KB;
    private static final int[][] ROWS = new int[32 * MB / ROW_BYTES][];
    private static final Random RANDOM = new Random(1);

    public static void main(String[] args) throws Exception {
        for (int id = 0; id < ROWS.length; id++) {
            replace(id);
        }
        Counters start = Counters.read();
        for (int i = 0; i < 10; i++) {
            replaceMany();
        }
        assertEquals(0L, start.fullPausesSince(), "full pauses");
        assertGreaterThan(start.growthOf("old_markings"), 1L);

        try (Marking marking = new Marking()) {
            marking.start();
            loseTheRace();
            marking.scrub();
            marking.remark();
            loseTheRace();
            marking.scrub();
            marking.collect();
        }
        assertEquals(2, GcLog.find("Concurrent marking abandoned: \\w.+$").size(), "log lines");
        replaceMany();
    }

    private static void loseTheRace() {
        for (Counters start = Counters.read(); start.fullPausesSince() == 0; ) {
            replaceMany();
        }
    }

    private static void replaceMany() {
        for (int i = 0; i < ROWS.length; i++) {
            int id = RANDOM.nextInt(ROWS.length);
            assertEquals(id, ROWS[id][ROWS[id].length - 1], "a row's id");
            replace(id);
        }
    }

    private static void replace(int id) {
        ROWS[id] = new int[ROW_BYTES / Integer.BYTES];
        ROWS[id][ROWS[id].length - 1] = id;
    }
}
