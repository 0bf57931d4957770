// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Rows that replace others at random are born where those have died, and outlive a
 *      marking that is under way
 * @run main/othervm -Xms256m -Xmx256m -Xmn4m -XX:-NumaGenVerify TestFreeRanges
 * @run main/othervm -Xms256m -Xmx256m -Xmn8m -XX:NumaGenFakeNodes=2 -XX:+UseCompactObjectHeaders
 *      TestFreeRanges
 * @run main/othervm -Xms256m -Xmx256m -Xmn4m -XX:-NumaGenVerify -XX:-UseCompressedOops
 *      -XX:ObjectAlignmentInBytes=32 TestFreeRanges
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Jcmd;
import numagen.testlib.Marking;
import numagen.testlib.Threads;

import java.util.Arrays;
import java.util.SplittableRandom;

public class TestFreeRanges {
    private static final int THREADS = 2;
    private static final int PATIENCE_ROUNDS = 30;
    private static final int LEAST_CELLS = 64;
    private static final Row[] ROWS = new Row[64_000];

    /** A row inherits its label, which only the newest row keeps alive. */
    private record Row(Label label, int stamp, int[] cells) {}

    private record Label(int id) {}

    public static void main(String[] args) throws Throwable {
        Arrays.setAll(ROWS, id -> new Row(new Label(id), 0, new int[0]));
        try (Marking marking = new Marking()) {
            for (int round = 0; !areBornInRangesDuring(marking); round++) {
                assertLT(round, PATIENCE_ROUNDS, "rounds in which rows were not born in ranges");
            }
            assertToolsFindNoFiller();
            replace(ROWS.length / 2);
        }
        for (int id = 0; id < ROWS.length; id++) {
            check(id);
        }
    }

    private static boolean areBornInRangesDuring(Marking marking) throws Throwable {
        replace(ROWS.length / 2);
        marking.collect();
        boolean isBeforeMarkers = areBornInRanges(marking::start);
        boolean isBehindMarkers = areBornInRanges(marking::markAll);
        marking.remark();
        replace(ROWS.length / 16);
        boolean isAfterScrubbing = areBornInRanges(marking::scrub);
        marking.evacuate();
        return isBeforeMarkers && isBehindMarkers && isAfterScrubbing;
    }

    private static boolean areBornInRanges(Runnable step) throws Throwable {
        step.run();
        Counters before = Counters.read();
        replace(ROWS.length / 16);
        Heap.youngPause();
        long reused = before.growthOf("old_reused_bytes");
        System.out.println("Born in ranges: " + reused / KB + " KB");
        return reused > ROWS.length / 16 * LEAST_CELLS * Integer.BYTES / 2;
    }

    /** A tool that tagged one would later find a row in its place. */
    private static void assertToolsFindNoFiller() {
        String histogram = Jcmd.run("GC.class_histogram -all");
        assertTrue(histogram.contains(Row.class.getName()), histogram);
        assertFalse(histogram.contains("Filler"), histogram);
    }

    private static void replace(int count) throws Throwable {
        Threads.runAll(
                THREADS,
                thread -> {
                    SplittableRandom random = new SplittableRandom();
                    for (int i = 0; i < count / THREADS; i++) {
                        int id = random.nextInt(ROWS.length / THREADS) * THREADS + thread;
                        replaceRow(id, random.nextInt(1 << 20));
                    }
                });
    }

    private static void replaceRow(int id, int stamp) {
        check(id);
        int[] cells = new int[LEAST_CELLS + stamp % LEAST_CELLS];
        for (int i = 0; i < cells.length; i += 2) {
            cells[i] = stamp;
        }
        ROWS[id] = new Row(ROWS[id].label(), stamp, cells);
    }

    /** The odd cells show that the memory of dead rows was cleared. */
    private static void check(int id) {
        Row row = ROWS[id];
        boolean isIntact = row.label().id() == id;
        for (int i = 0; i < row.cells().length; i++) {
            isIntact &= row.cells()[i] == (i % 2 == 0 ? row.stamp() : 0);
        }
        if (!isIntact) {
            throw new AssertionError("row " + id + " is damaged: " + Arrays.toString(row.cells()));
        }
    }
}
