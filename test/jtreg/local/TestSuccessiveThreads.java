// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Threads of one pool that come and go do not each pay for a trial of a local heap
 * @run main/othervm -Xms512m -Xmx512m -XX:MaxGCPauseMillis=200 -XX:-NumaGenVerify
 *      TestSuccessiveThreads
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

public class TestSuccessiveThreads {
    private static final int THREADS = 32;
    private static final int THREAD_BYTES = 24 * MB;

    private static volatile Object sink;

    public static void main(String[] args) throws Exception {
        Counters start = Counters.read();
        for (int i = 0; i < THREADS; i++) {
            Thread.ofPlatform().name("sharing-" + i).start(TestSuccessiveThreads::share).join();
        }
        assertGT(start.growthOf("opt_outs"), 0L, "opt-outs");
        assertLT(start.growthOf("opt_outs"), THREADS / 3L, "opt-outs");

        start = Counters.read();
        Thread.ofPlatform().name("private-1").start(() -> Heap.churn(THREAD_BYTES)).join();
        assertGT(start.growthOf("died_locally_bytes"), THREAD_BYTES / 2L, "in another pool");
    }

    private static void share() {
        for (int i = 0; i < THREAD_BYTES / 32; i++) {
            sink = new byte[16];
        }
    }
}
