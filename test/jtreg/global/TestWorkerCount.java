// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The number of workers follows the work, and many workers do not exhaust a small heap
 * @run main/othervm -Xms512m -Xmx512m -XX:MaxGCPauseMillis=200 -XX:ActiveProcessorCount=64
 *      -XX:-NumaGenVerify -Xlog:gc+task:gc.log TestWorkerCount work
 * @run main/othervm -Xms26m -Xmx26m -XX:MaxGCPauseMillis=200 -XX:ParallelGCThreads=64
 *      -XX:NumaGenFakeNodes=4 -Xlog:gc+task,gc+promotion:gc.log TestWorkerCount room
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;

import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;

public class TestWorkerCount {
    private static final Object[] LIVE = new Object[8 * KB];
    private static final int THREADS = 64;

    private static volatile Object garbage;

    public static void main(String[] args) throws Exception {
        Heap.fullPause();
        Counters start = Counters.read();
        int idle = workersOfTheLastOfThreePauses(0);
        int busy = workersOfTheLastOfThreePauses(args[0].equals("work") ? KB : KB / 8);
        assertEquals(0L, start.fullPausesSince(), "full pauses");
        assertLT(idle, 8, "workers when nothing survives");
        if (args[0].equals("work")) {
            assertGT(busy, 24, "workers when megabytes survive");
        } else {
            fillEdensWithLittleSurviving();
            assertLT(GcLog.find("Evacuation Failure").size(), 3, "young pauses without room");
        }
    }

    /** The threads spread over the nodes, so that each pause opens chunks on all of them. */
    private static void fillEdensWithLittleSurviving() {
        Arrays.setAll(LIVE, _ -> new byte[KB]);
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            for (int i = 0; i < THREADS; i++) {
                threads.execute(TestWorkerCount::replaceOneInThirty);
            }
        }
    }

    private static void replaceOneInThirty() {
        for (int i = 0; i < 16 * KB; i++) {
            garbage = new byte[KB];
            if (i % 30 == 0) {
                LIVE[ThreadLocalRandom.current().nextInt(LIVE.length)] = garbage;
            }
        }
    }

    private static int workersOfTheLastOfThreePauses(int bytesEach) throws Exception {
        for (int i = 0; i < 3; i++) {
            Arrays.setAll(LIVE, _ -> bytesEach == 0 ? null : new byte[bytesEach]);
            Heap.youngPause();
        }
        return Integer.parseInt(GcLog.find("Using (\\d+) workers").getLast().group(1));
    }
}
