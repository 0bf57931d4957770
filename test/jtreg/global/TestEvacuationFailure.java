// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A young pause that runs out of room ends in a full collection, and loses nothing
 * @run main/othervm -Xms32m -Xmx32m -XX:NumaGenLocalHeaps=never -Xlog:gc,gc+promotion:gc.log
 *      TestEvacuationFailure
 * @run main/othervm -Xms32m -Xmx32m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k -Xlog:gc,gc+promotion:gc.log -XX:+UseCompactObjectHeaders
 *      TestEvacuationFailure
 */

import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

public class TestEvacuationFailure {
    private static final int BALLAST = 20 * MB;

    private static Object garbage;

    public static void main(String[] args) throws Exception {
        byte[] ballast = new byte[BALLAST];
        Heap.fullPause();

        // Pauses without survivors teach the collector to keep little room for copying.
        Counters start = Counters.read();
        while (start.pausesSince() < 8) {
            garbage = new byte[KB];
        }

        // Now everything survives.
        start = Counters.read();
        List<Payload> survivors = new ArrayList<>();
        while (start.pausesSince() == 0) {
            survivors.add(Payload.create(survivors.size()));
        }

        GcLog.assertContains("Evacuation Failure");
        assertGT(start.fullPausesSince(), 0L, "full pauses");
        for (int seed = 0; seed < survivors.size(); seed++) {
            survivors.get(seed).verify(seed);
        }
        Reference.reachabilityFence(ballast);
    }
}
