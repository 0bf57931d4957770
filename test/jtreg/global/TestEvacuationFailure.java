// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Survivors that find no room become old where they lie, without a full pause, and a marking
 *      keeps them or frees them like any other
 * @run main/othervm -Xms48m -Xmx48m -XX:NumaGenLocalHeaps=never -Xlog:gc,gc+promotion:gc.log
 *      TestEvacuationFailure
 * @run main/othervm -Xms48m -Xmx48m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k -Xlog:gc,gc+promotion:gc.log -XX:+UseCompactObjectHeaders
 *      TestEvacuationFailure
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Payload;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

public class TestEvacuationFailure {
    private static final int BALLAST = 26 * MB;

    /** They take 7 MB. */
    private static final int BURST = 7000;

    private static final List<Payload> SURVIVORS = new ArrayList<>();

    private static Object garbage;

    public static void main(String[] args) throws Exception {
        byte[] ballast = new byte[BALLAST];
        Heap.fullPause();
        Counters start = Counters.read();
        try (Marking marking = new Marking()) {
            failPause(() -> {});
            verifyAndFree(marking);
            failPause(marking::markAll);
            marking.scrub();
            verifyAndFree(marking);
        }
        assertEquals(0L, start.fullPausesSince(), "full pauses");
        Reference.reachabilityFence(ballast);
    }

    private static void makeGarbageFor(int pauses) {
        for (Counters start = Counters.read(); start.pausesSince() < pauses; ) {
            garbage = new byte[16 * KB];
        }
    }

    /** Pauses without survivors teach the collector to keep little room for copying. */
    private static void failPause(Runnable before) throws Exception {
        makeGarbageFor(80);
        before.run();
        makeGarbageFor(1);
        int failures = GcLog.find("Evacuation Failure").size();
        for (int seed = 0; seed < BURST; seed++) {
            SURVIVORS.add(Payload.create(seed));
        }
        makeGarbageFor(1);
        assertLT(failures, GcLog.find("Evacuation Failure").size(), "failures");
    }

    private static void verifyAndFree(Marking marking) {
        marking.collect();
        for (int seed = 0; seed < BURST; seed++) {
            SURVIVORS.get(seed).verify(seed);
        }
        SURVIVORS.clear();
        marking.collect();
        assertLT(Heap.used(), BALLAST + 6L * MB, "heap in use");
    }
}
