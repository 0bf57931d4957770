// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A virtual thread's stack chunk is born public, so it takes no room in the nursery
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -Djdk.virtualThreadScheduler.parallelism=1 TestStackChunks
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import numagen.testlib.Counters;
import numagen.testlib.Payload;

import java.util.concurrent.Executors;

public class TestStackChunks {
    private static final int THREADS = 200;
    private static final int FRAMES = 1000;

    /** A return address and a frame pointer. */
    private static final long LEAST_FRAME_BYTES = 16;

    /** The compilers inline a few levels of recursion. */
    private static final long LEAST_FROZEN_BYTES = THREADS * FRAMES * LEAST_FRAME_BYTES / 4;

    public static void main(String[] args) throws Exception {
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            Counters start = Counters.read();
            for (int i = 0; i < THREADS; i++) {
                int seed = i;
                executor.submit(() -> yieldUnder(FRAMES, Payload.create(seed)).verify(seed)).get();
            }
            assertGT(start.growthOf("shared_allocated_bytes"), LEAST_FROZEN_BYTES, "born public");
            assertLT(start.growthOf("published_bytes"), LEAST_FROZEN_BYTES, "published");
        }
    }

    private static Payload yieldUnder(int frames, Payload held) {
        if (frames > 0) {
            return yieldUnder(frames - 1, held);
        }
        Thread.yield();
        return held;
    }
}
