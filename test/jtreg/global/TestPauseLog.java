// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary -Xlog:gc has the shape that tools know from the stock collectors
 * @run main/othervm -Xmx32m -XX:NumaGenLocalHeaps=never -Xlog:gc:gc.log TestPauseLog
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.MB;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;

import java.util.List;
import java.util.regex.MatchResult;

public class TestPauseLog {
    private static final String PAUSE =
            "\\[info\\]\\[gc\\] GC\\((\\d+)\\) Pause (.*) (\\d+)M->(\\d+)M\\((\\d+)M\\)"
                    + " \\d+\\.\\d{3}ms$";

    public static void main(String[] args) throws Exception {
        Heap.churn(64 * MB);
        System.gc();

        GcLog.assertContains("\\[info\\]\\[gc\\] Using NumaGen$");
        List<MatchResult> pauses = GcLog.find(PAUSE);
        assertEquals("Young (Allocation Failure)", pauses.getFirst().group(2));
        assertEquals("Full (System.gc())", pauses.getLast().group(2));
        assertLT(
                number(pauses.getFirst(), 4), number(pauses.getFirst(), 3), "use after and before");
        for (int id = 0; id < pauses.size(); id++) {
            MatchResult pause = pauses.get(id);
            assertEquals(id, number(pause, 1), "pauses are numbered in turn");
            assertLTE(number(pause, 4), number(pause, 5), "use and capacity");
            assertLTE(number(pause, 5), 32, "capacity and -Xmx");
        }
    }

    private static int number(MatchResult pause, int group) {
        return Integer.parseInt(pause.group(group));
    }
}
