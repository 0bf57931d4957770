// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary 3,000 platform threads allocate at the same time in 256 MB
 * @run main/othervm/timeout=300 -Xmx256m TestManyPlatformThreads
 * @run main/othervm/timeout=300 -Xmx256m -XX:NumaGenLocalHeaps=always TestManyPlatformThreads
 */

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.util.concurrent.Phaser;

public class TestManyPlatformThreads {
    private static final int THREADS = 3000;

    public static void main(String[] args) throws Exception {
        Phaser everyone = new Phaser(THREADS);
        Threads.runAll(
                THREADS,
                index -> {
                    for (int round = 0; round < 3; round++) {
                        Payload payload = Payload.create(index);
                        everyone.arriveAndAwaitAdvance();
                        Heap.churn(128 * KB);
                        payload.verify(index);
                    }
                });
    }
}
