// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Runs code in new threads and passes their failures on. */
public final class Threads {
    /** The work of one of several threads. */
    public interface Job {
        void run(int index) throws Exception;
    }

    private Threads() {}

    public static <T> Future<T> start(Callable<T> work) {
        return start(Thread.ofPlatform().daemon(), work);
    }

    private static <T> Future<T> start(Thread.Builder builder, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        builder.start(task);
        return task;
    }

    public static <T> T inAnotherThread(Callable<T> work)
            throws InterruptedException, ExecutionException {
        return start(work).get();
    }

    public static void runAll(int count, Job job) throws InterruptedException, ExecutionException {
        runAll(Thread.ofPlatform().daemon(), count, job);
    }

    public static void runAll(Thread.Builder builder, int count, Job job)
            throws InterruptedException, ExecutionException {
        List<Future<?>> results = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            results.add(
                    start(
                            builder,
                            () -> {
                                job.run(index);
                                return null;
                            }));
        }
        for (Future<?> result : results) {
            result.get();
        }
    }
}
