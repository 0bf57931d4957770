// SPDX-License-Identifier: GPL-2.0-only

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a task in several platform threads at once. */
final class Workers {
    interface Task<T> {
        T run(int worker) throws Exception;
    }

    private Workers() {}

    /** Returns the results in the order of the workers, or throws the first one's failure. */
    static <T> List<T> run(int count, Task<T> task)
            throws InterruptedException, ExecutionException {
        try (ExecutorService pool = Executors.newFixedThreadPool(count)) {
            List<Future<T>> futures = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                int worker = i;
                futures.add(pool.submit(() -> task.run(worker)));
            }
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        }
    }
}
