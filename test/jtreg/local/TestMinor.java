// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Minor collections reclaim private garbage and move private survivors, without a
 *      pause
 * @run main/othervm -Xmx32m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -Xlog:gc+local=debug:gc.log TestMinor
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Payload;

public class TestMinor {
    private static final long GARBAGE = 128 * MB;

    public static void main(String[] args) throws Exception {
        Heap.youngPause();
        Counters start = Counters.read();
        Payload survivor = Payload.createAcrossMinor(1);

        Heap.churn(GARBAGE);

        survivor.verify(1);
        assertEquals(0L, start.pausesSince(), "pauses for garbage of four times the heap");
        assertGT(start.growthOf("minor_collections"), GARBAGE / MB, "minor collections");
        assertGT(start.growthOf("died_locally_bytes"), GARBAGE * 9 / 10, "bytes that died locally");
        GcLog.assertContains(
                "Minor: allocated \\d+K, copied \\d+K, promoted \\d+K, old data \\d+K,"
                        + " frames \\d+, \\d+\\.\\d+ms$");
    }
}
