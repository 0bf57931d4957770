// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Usage: Lifecycle CPU... A thread on each CPU allocates private, shared and large data, and takes
 * a census of it after each kind of collection. The property "megabytes" sizes each kind of data.
 */
final class Lifecycle {
    private static final int BYTES_PER_KIND = Integer.getInteger("megabytes", 4) * Data.MB;
    private static final int MOST_YOUNG_PAUSES = 40;
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();

    private final Queue<byte[][]> sharedTables = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean youngDataSeen = new AtomicBoolean();
    private final CyclicBarrier threads;
    private volatile boolean allTenured;

    /** One thread's data. Only its stack refers to this record. */
    private record Holdings(int cpu, byte[][] own, byte[][] shared, byte[][] large) {
        void takeCensus(String phase) {
            Census.take(phase, "private", cpu, own);
            Census.take(phase, "shared", cpu, shared);
            Census.take(phase, "large", cpu, large);
        }

        /** Leaves holes, so that a full collection has to move what remains. */
        void dropHalf() {
            for (byte[][] table : new byte[][][] {own, shared, large}) {
                for (int i = 0; i < table.length; i += 2) {
                    table[i] = null;
                }
            }
        }

        boolean isTenured() {
            for (int i = 0; i < own.length; i++) {
                if (!WHITE_BOX.isObjectInOldGen(own[i]) || !WHITE_BOX.isObjectInOldGen(shared[i])) {
                    return false;
                }
            }
            return true;
        }
    }

    private Lifecycle(int threadCount) {
        threads = new CyclicBarrier(threadCount);
    }

    public static void main(String[] cpus) throws InterruptedException, IOException {
        Threads.runBound(cpus, new Lifecycle(cpus.length)::live);
        Footprint.main();
        long mappings =
                Files.readAllLines(Path.of("/proc/self/numa_maps")).stream()
                        .filter(mapping -> !mapping.contains(" default"))
                        .count();
        // In one piece, since a pause may log a line at any moment.
        System.out.println("Mappings with a policy: ".concat(Long.toString(mappings)));
    }

    private void live(int cpu) {
        Data.churn(Data.WARM_UP_MB);
        // With room in the young generation, fresh data is counted where it was allocated.
        inOneThread(WHITE_BOX::youngGC);
        Holdings holdings = allocate(cpu);
        holdings.takeCensus("fresh");

        inOneThread(WHITE_BOX::youngGC);
        holdings.takeCensus("survived");

        tenure(holdings);
        holdings.takeCensus("tenured");

        holdings.dropHalf();
        inOneThread(System::gc);
        holdings.takeCensus("compacted");

        // This data lands in memory that the collections have freed.
        allocate(cpu).takeCensus("reused");
    }

    private Holdings allocate(int cpu) {
        byte[][] shared = Data.table(BYTES_PER_KIND, Data.SMALL_BYTES);
        sharedTables.add(shared);
        return new Holdings(
                cpu,
                Data.allocate(BYTES_PER_KIND, Data.SMALL_BYTES),
                Data.fill(shared, Data.SMALL_BYTES),
                Data.allocate(BYTES_PER_KIND, Data.LARGE_BYTES));
    }

    private void tenure(Holdings holdings) {
        for (int pauses = 0; !allTenured; pauses++) {
            if (pauses == MOST_YOUNG_PAUSES) {
                throw new AssertionError("data is still young after " + pauses + " young pauses");
            }
            Data.churn(1);
            inOneThread(WHITE_BOX::youngGC);
            if (!holdings.isTenured()) {
                youngDataSeen.set(true);
            }
            inOneThread(() -> allTenured = !youngDataSeen.getAndSet(false));
        }
    }

    /** Waits for all threads, runs the action in one of them, and lets all go on. */
    private void inOneThread(Runnable action) {
        try {
            if (threads.await() == 0) {
                action.run();
            }
            threads.await();
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new AssertionError(e);
        }
    }
}
