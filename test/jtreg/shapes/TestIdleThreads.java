// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The local heaps of idle threads are recovered when another thread needs the memory
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenLocalHeapSize=16m
 *      TestIdleThreads
 */

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

public class TestIdleThreads {
    private static final int THREADS = 6;

    public static void main(String[] args) throws Exception {
        Semaphore idle = new Semaphore(0);
        CountDownLatch wakeUp = new CountDownLatch(1);
        List<Future<Payload>> results = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            results.add(Threads.start(() -> workThenIdle(idle, wakeUp)));
            idle.acquire();
        }

        byte[][] hoard = new byte[110 * KB][];
        Arrays.setAll(hoard, _ -> new byte[1000]);
        Reference.reachabilityFence(hoard);

        wakeUp.countDown();
        for (Future<Payload> result : results) {
            result.get().verify(1);
        }
    }

    private static Payload workThenIdle(Semaphore idle, CountDownLatch wakeUp) throws Exception {
        Payload payload = Payload.create(1);
        Heap.churn(32 * MB);
        idle.release();
        wakeUp.await();
        return payload;
    }
}
