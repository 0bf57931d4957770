// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary 50,000 virtual threads hold data and allocate in 256 MB
 * @run main/othervm/timeout=300 -Xmx256m TestManyVirtualThreads
 * @run main/othervm/timeout=300 -Xmx256m -XX:NumaGenLocalHeaps=always TestManyVirtualThreads
 */

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.util.concurrent.CountDownLatch;

public class TestManyVirtualThreads {
    private static final int THREADS = 50_000;

    public static void main(String[] args) throws Exception {
        CountDownLatch everyone = new CountDownLatch(THREADS);
        Threads.runAll(
                Thread.ofVirtual(),
                THREADS,
                index -> {
                    Payload payload = Payload.create(index);
                    everyone.countDown();
                    everyone.await();
                    Heap.churn(8 * KB);
                    Thread.yield();
                    payload.verify(index);
                });
    }
}
