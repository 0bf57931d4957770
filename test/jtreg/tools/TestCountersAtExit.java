// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The totals count each thread once, also while it exits
 * @run main/othervm -Xmx256m -Xss256k TestCountersAtExit
 */

import static jdk.test.lib.Asserts.assertGTE;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

public class TestCountersAtExit {
    private static final int THREADS = 1000;

    public static void main(String[] args) throws Exception {
        CountDownLatch haveAllocated = new CountDownLatch(THREADS);
        Semaphore mayExit = new Semaphore(0);
        Future<?> threads =
                Threads.start(
                        () -> {
                            Threads.runAll(
                                    THREADS,
                                    _ -> {
                                        Heap.churn(MB);
                                        haveAllocated.countDown();
                                        mayExit.acquire();
                                    });
                            return null;
                        });
        haveAllocated.await();

        for (long before = 0; !threads.isDone(); ) {
            mayExit.release();
            Counters now = Counters.read();
            long allocated = now.get("shared_allocated_bytes") + now.get("local_allocated_bytes");
            assertGTE(allocated, before, "bytes allocated");
            before = allocated;
        }
        threads.get();
    }
}
