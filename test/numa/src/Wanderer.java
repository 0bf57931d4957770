// SPDX-License-Identifier: GPL-2.0-only

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * Usage: Wanderer CPU... One thread visits the CPUs in turn, and takes a census of new data on
 * each. Then another thread throws it from CPU to CPU while it allocates, and it settles once more.
 */
final class Wanderer {
    /** Little enough to still be in the local heap when it is counted. */
    private static final int SAMPLE_BYTES = 64 * 1024;

    private static final int MOVES = 200;
    private static final long NANOS_BETWEEN_MOVES = 1_000_000;

    private Wanderer() {}

    public static void main(String[] args) {
        int[] cpus = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
        for (int cpu : cpus) {
            settle("moved", cpu);
        }

        long wanderer = Kernel.threadId();
        Thread mover = Threads.start(() -> throwAbout(wanderer, cpus));
        while (mover.isAlive()) {
            byte[][] kept = Data.allocate(SAMPLE_BYTES, Data.SMALL_BYTES);
            Data.churn(1);
            Data.verify(kept);
        }
        settle("shaken", cpus[0]);
    }

    private static void settle(String phase, int cpu) {
        Kernel.bind(Kernel.THIS_THREAD, cpu);
        Data.churn(Data.WARM_UP_MB);
        Census.take(phase, "private", cpu, Data.allocate(SAMPLE_BYTES, Data.SMALL_BYTES));
    }

    private static void throwAbout(long threadId, int[] cpus) {
        for (int move = 0; move < MOVES; move++) {
            Kernel.bind(threadId, cpus[move % cpus.length]);
            LockSupport.parkNanos(NANOS_BETWEEN_MOVES);
        }
    }
}
