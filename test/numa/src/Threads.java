// SPDX-License-Identifier: GPL-2.0-only

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Starts the probes' threads. The failure of one ends the VM, since others may wait for it. */
final class Threads {
    private static final long NAP_NANOS = 700_000;

    private Threads() {}

    /** Runs the task in one thread per CPU, bound to that CPU, and waits for all of them. */
    static void runBound(String[] cpus, IntConsumer task) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (String name : cpus) {
            int cpu = Integer.parseInt(name);
            threads.add(
                    start(
                            () -> {
                                Kernel.bind(Kernel.THIS_THREAD, cpu);
                                task.accept(cpu);
                            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /**
     * Never returns. The emulator runs one CPU until any timer expires. Unless each has a timer due
     * soon, it runs too seldom to see most of its ticks, and so to be sampled as real hardware is.
     */
    static void keepTicking(int cpu) {
        Kernel.bind(Kernel.THIS_THREAD, cpu);
        while (true) {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }

    static void sleepUntil(long nanoTime) {
        while (nanoTime - System.nanoTime() > 0) {
            LockSupport.parkNanos(nanoTime - System.nanoTime());
        }
    }

    static Thread start(Runnable task) {
        return Thread.ofPlatform()
                .uncaughtExceptionHandler(
                        (thread, failure) -> {
                            try {
                                failure.printStackTrace();
                            } finally {
                                Runtime.getRuntime().halt(1);
                            }
                        })
                .start(task);
    }
}
