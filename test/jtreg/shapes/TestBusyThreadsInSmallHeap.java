// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary 32 busy threads share 40 MB
 * @run main/othervm/timeout=300 -Xmx40m TestBusyThreadsInSmallHeap
 * @run main/othervm/timeout=300 -Xmx40m -XX:NumaGenLocalHeaps=always
 *      TestBusyThreadsInSmallHeap
 */

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;

public class TestBusyThreadsInSmallHeap {
    private static final int THREADS = 32;
    private static final int ROUNDS = 5000;
    private static final AtomicReferenceArray<Payload> SHARED = new AtomicReferenceArray<>(1000);

    public static void main(String[] args) throws Exception {
        Threads.runAll(THREADS, TestBusyThreadsInSmallHeap::work);
    }

    private static void work(int thread) {
        SplittableRandom random = new SplittableRandom(thread);
        for (int seed = 0; seed < ROUNDS; seed++) {
            Payload payload = Payload.create(seed);
            Heap.churn(8 * KB);
            payload.verify(seed);
            if (seed % 8 == 0) {
                Payload other = SHARED.getAndSet(random.nextInt(SHARED.length()), payload);
                if (other != null) {
                    other.verify();
                }
            }
        }
    }
}
