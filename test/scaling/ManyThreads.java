// SPDX-License-Identifier: GPL-2.0-only

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Allocates private garbage on many threads at once. Its argument is each one's share in MB. */
public class ManyThreads {
    static final int THREADS = 256;

    private static volatile int index;

    public static void main(String[] args) throws Exception {
        int megabytes = Integer.parseInt(args[0]);
        CyclicBarrier all = new CyclicBarrier(THREADS);
        try (ExecutorService executor = Executors.newFixedThreadPool(THREADS)) {
            Callable<Long> task = () -> allocate(megabytes, all);
            for (Future<Long> result : executor.invokeAll(Collections.nCopies(THREADS, task))) {
                result.get();
            }
        }
    }

    /** The threads wait for each other, or few cores would run them one after another. */
    private static long allocate(int megabytes, CyclicBarrier all) throws Exception {
        long sum = 0;
        for (int done = 0; done < megabytes; done++) {
            for (int i = 0; i < 1024; i++) {
                byte[] buffer = new byte[1008];
                buffer[i % buffer.length] = 1;
                sum += buffer[index];
            }
            all.await();
        }
        return sum;
    }
}
