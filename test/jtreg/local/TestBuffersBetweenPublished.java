// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A thread that allocates only buffers takes each gap as a TLAB, rather than entering
 *      the VM for each buffer, and leaves the published objects intact
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenLocalHeapSize=4m -XX:NumaGenMaxLocalHeapSize=4m -Xbatch -XX:-TieredCompilation
 *      TestBuffersBetweenPublished
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import com.sun.management.ThreadMXBean;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Tier;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.Arrays;

public class TestBuffersBetweenPublished {
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Method CREATE = Tier.method(TestBuffersBetweenPublished.class, "create");

    private static final byte[] ZEROES = new byte[2000];
    private static final int BUFFERS = 50_000;
    private static final int BUFFERS_PER_GAP = 10;
    private static final long[][] PUBLISHED = new long[100][];

    static byte[] create() {
        return new byte[ZEROES.length];
    }

    public static void main(String[] args) {
        WHITE_BOX.testSetDontInlineMethod(CREATE, true);
        allocate(BUFFERS);
        Heap.youngPause();
        Heap.minor();
        for (int i = 0; i < PUBLISHED.length; i++) {
            allocate(BUFFERS_PER_GAP);
            // With this, half a buffer is left over at the end of each gap.
            Arrays.fill(new byte[ZEROES.length / 2 + i % 2], (byte) 1);
            PUBLISHED[i] = new long[] {i};
        }

        Counters start = Counters.read();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        allocate(BUFFERS);
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
        Tier.C2.assertRuns(CREATE);

        long expected = BUFFERS * WHITE_BOX.getObjectSize(ZEROES);
        assertLT(Math.abs(allocated - expected), 16L * KB, "uncounted bytes");
        assertEquals(0L, start.pausesSince(), "pauses");
        assertGT(start.growthOf("local_tlabs"), BUFFERS / BUFFERS_PER_GAP / 2L, "TLABs");
        for (int i = 0; i < PUBLISHED.length; i++) {
            assertEquals((long) i, PUBLISHED[i][0], "a published object");
        }
    }

    private static void allocate(int count) {
        for (int i = 0; i < count; i++) {
            byte[] buffer = create();
            if (!Arrays.equals(ZEROES, buffer)) {
                throw new AssertionError("a new buffer is not zeroed");
            }
            Arrays.fill(buffer, (byte) -1);
        }
    }
}
