// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary 10,000 threads come and go in 256 MB, each leaving a result behind
 * @run main/othervm/timeout=300 -Xmx256m TestShortLivedThreads
 * @run main/othervm/timeout=300 -Xmx256m -XX:NumaGenLocalHeaps=always TestShortLivedThreads
 */

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

public class TestShortLivedThreads {
    public static void main(String[] args) throws Exception {
        Payload[] results = new Payload[10_000];
        for (int i = 0; i < results.length; i++) {
            int seed = i;
            results[i] =
                    Threads.inAnotherThread(
                            () -> {
                                Heap.churn(32 * KB);
                                return Payload.create(seed);
                            });
        }
        for (int seed = 0; seed < results.length; seed++) {
            results[seed].verify(seed);
        }
    }
}
