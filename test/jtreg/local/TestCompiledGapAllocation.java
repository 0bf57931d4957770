// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary C2's code gets zeroed and counted objects from small gaps, leaves their published
 *      neighbours intact, and fills chunks well before it gives them up
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=1m -Xbatch -XX:-TieredCompilation TestCompiledGapAllocation
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=1m -Xbatch -XX:-TieredCompilation -XX:+UseCompactObjectHeaders
 *      -XX:ObjectAlignmentInBytes=32 TestCompiledGapAllocation
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=1m -Xbatch -XX:-TieredCompilation -XX:-UseCompressedOops
 *      -XX:ObjectAlignmentInBytes=256 TestCompiledGapAllocation
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertThrows;

import static numagen.testlib.Heap.KB;

import com.sun.management.ThreadMXBean;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Tier;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.Arrays;

public class TestCompiledGapAllocation {
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Method CREATE = Tier.method(TestCompiledGapAllocation.class, "create");

    private static final int LENGTHS = 600;
    private static final int CELLS_PER_ESCAPE = 15;
    private static final long[][] PUBLISHED = new long[4 * LENGTHS][];

    /** One allocation for each of C2's slow paths. */
    record Cell(byte[] zeroed, Object[] references, byte[] copied) {}

    static Cell create(int length, byte[] source) {
        return new Cell(new byte[length], new Object[length], Arrays.copyOf(source, length / 2));
    }

    public static void main(String[] args) {
        WHITE_BOX.testSetDontInlineMethod(CREATE, true);
        byte[] source = new byte[LENGTHS];
        Arrays.fill(source, (byte) 7);
        long bytesPerRound = 0;
        for (int length = 0; length < LENGTHS; length++) {
            bytesPerRound += sizeOf(create(length, source));
        }
        allocateAndPublish(source);

        Heap.youngPause();
        Counters start = Counters.read();
        long edenBefore = Heap.used();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        allocateAndPublish(source);
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
        Tier.C2.assertRuns(CREATE);

        long expected =
                bytesPerRound * (PUBLISHED.length * CELLS_PER_ESCAPE / LENGTHS)
                        + PUBLISHED.length * WHITE_BOX.getObjectSize(PUBLISHED[0]);
        assertLT(Math.abs(allocated - expected), 16L * KB, "uncounted bytes");
        assertEquals(0L, start.pausesSince(), "pauses");
        assertGT(start.growthOf("gap_tlabs"), (long) PUBLISHED.length, "TLABs from gaps");
        assertLT(Heap.used() - edenBefore, allocated / 4, "memory given up");
        for (int i = 0; i < PUBLISHED.length; i++) {
            assertEquals((long) i, PUBLISHED[i][0], "a published object");
        }
        assertThrows(NegativeArraySizeException.class, () -> create(-1, source));
    }

    private static long sizeOf(Cell cell) {
        return WHITE_BOX.getObjectSize(cell)
                + WHITE_BOX.getObjectSize(cell.zeroed)
                + WHITE_BOX.getObjectSize(cell.references)
                + WHITE_BOX.getObjectSize(cell.copied);
    }

    private static void allocateAndPublish(byte[] source) {
        for (int i = 0; i < PUBLISHED.length * CELLS_PER_ESCAPE; i++) {
            checkAndSoil(create(i % LENGTHS, source), i % LENGTHS, source);
            if (i % CELLS_PER_ESCAPE == 0) {
                PUBLISHED[i / CELLS_PER_ESCAPE] = new long[] {i / CELLS_PER_ESCAPE};
            }
        }
    }

    /** Whatever is allocated here next finds no zeroes by luck. */
    private static void checkAndSoil(Cell cell, int length, byte[] source) {
        boolean isSound =
                cell.zeroed.length == length
                        && cell.references.length == length
                        && Arrays.equals(cell.copied, 0, cell.copied.length, source, 0, length / 2);
        for (int i = 0; i < length; i++) {
            isSound &= cell.zeroed[i] == 0 && cell.references[i] == null;
            cell.zeroed[i] = -1;
            cell.references[i] = cell;
        }
        if (!isSound) {
            throw new AssertionError("the new objects of length " + length);
        }
    }
}
