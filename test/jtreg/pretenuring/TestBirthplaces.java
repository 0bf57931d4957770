// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A site whose objects last allocates in old memory, until they stop lasting
 * @run main/othervm -Xmx128m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=never TestBirthplaces
 * @run main/othervm -Xmx128m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=always
 *      -XX:+UseCompactObjectHeaders -XX:NumaGenFakeNodes=2 TestBirthplaces
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import com.sun.management.ThreadMXBean;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Jcmd;

import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;

public class TestBirthplaces {
    private static final int ROW_BYTES = 256;
    private static final int ROWS_PER_ROUND = 4 * KB;
    private static final int PATIENCE_ROUNDS = 4000;
    private static final Row[] ROWS = new Row[48 * MB / ROW_BYTES];

    /** A branch would make C2 compile the code anew when it changes. */
    private static int keptMask = -1;

    private static int next;
    private static Row lastRow;
    private static long[] lastScratch;

    /** Its values refer back to it, so a dead row that was born old would keep a young half. */
    private static final class Row {
        final int id;
        final Object[] values = new Object[ROW_BYTES / Integer.BYTES - 10];

        Row(int id) {
            this.id = id;
            values[0] = this;
        }
    }

    public static void main(String[] args) {
        Counters start = Counters.read();
        Jcmd.run("GC.numagen_escapes start");
        runUntilMostAreBorn(true);
        assertFalse(shows("old", "TestBirthplaces.scratch"), Jcmd.run("GC.numagen"));
        checkAllocatedBytes();

        keptMask = 0;
        runUntilMostAreBorn(false);

        keptMask = -1;
        runUntilMostAreBorn(true);
        for (int id = 1; id < ROWS.length; id++) {
            assertTrue(ROWS[id].id == id && ROWS[id].values[0] == ROWS[id], "a row is intact");
        }
        assertGT(start.growthOf("pretenured_bytes"), 0L, "bytes born old");
        assertEquals(0L, start.fullPausesSince(), "full pauses");
    }

    private static boolean shows(String birthplace, String place) {
        String json =
                "\\{\"place\": \"%s.*\"birthplace\": \"%s\", \"lastingShare\": [01]\\."
                        .formatted(place, birthplace);
        String row = "(?m)^" + birthplace + " +[\\d.]+%  " + place;
        return finds(row, "GC.numagen")
                && finds(row, "GC.numagen_escapes report")
                && finds(json, "GC.numagen -format=json");
    }

    private static boolean finds(String regex, String command) {
        return Pattern.compile(regex).matcher(Jcmd.run(command)).find();
    }

    /** A few are born young in any case, and a pause may tenure one just before it is looked at. */
    private static void runUntilMostAreBorn(boolean old) {
        for (int round = 0, inARow = 0; inARow < 10; round++) {
            assertLT(round, PATIENCE_ROUNDS, "rounds before rows are born old: " + old);
            serveRound();
            boolean isAsWanted = Heap.isOld(lastRow) == old && Heap.isOld(lastRow.values) == old;
            boolean isShown = isAsWanted && shows(old ? "old" : "young", "TestBirthplaces.serve");
            inARow = isShown && !Heap.isOld(lastScratch) ? inARow + 1 : 0;
        }
    }

    /** Rounds end anywhere in the buffer for old objects, and have to be counted alike. */
    private static void checkAllocatedBytes() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] totals = new long[16];
        for (int round = 0; round < totals.length; round++) {
            serveRound();
            totals[round] = threads.getCurrentThreadAllocatedBytes();
        }
        long perRound = totals[totals.length - 1] - totals[totals.length - 2];
        assertLT(Math.abs(perRound / ROWS_PER_ROUND - 2 * ROW_BYTES), 32L, "error for a row");
        // The first call links some methods.
        for (int round = 2; round < totals.length; round++) {
            assertEquals(perRound, totals[round] - totals[round - 1], "bytes of round " + round);
        }
    }

    private static void serveRound() {
        for (int i = 0; i < ROWS_PER_ROUND; i++) {
            serve();
        }
    }

    private static void serve() {
        lastScratch = scratch();
        lastRow = new Row(next);
        ROWS[next & keptMask] = lastRow;
        next = (next + 1) % ROWS.length;
    }

    private static long[] scratch() {
        return new long[ROW_BYTES / Long.BYTES - 2];
    }
}
