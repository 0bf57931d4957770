// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** Numbered threads without work stealing: the same thread gets the same number every time. */
public final class Crew implements AutoCloseable {
    private final List<ExecutorService> members;

    public Crew(int size) {
        ThreadFactory factory = Thread.ofPlatform().daemon().name("crew-", 0).factory();
        members =
                Stream.generate(() -> Executors.newSingleThreadExecutor(factory))
                        .limit(size)
                        .toList();
    }

    public int size() {
        return members.size();
    }

    /** Runs the job on every member at once, and returns when all finish or one fails. */
    public void run(IntConsumer job) {
        CompletableFuture<?>[] jobs = new CompletableFuture<?>[size()];
        Arrays.setAll(jobs, i -> CompletableFuture.runAsync(() -> job.accept(i), members.get(i)));
        CompletableFuture<Void> all = CompletableFuture.allOf(jobs);
        for (CompletableFuture<?> one : jobs) {
            // The others may be waiting for the member that failed.
            one.whenComplete(
                    (_, failure) -> {
                        if (failure != null) {
                            all.completeExceptionally(failure);
                        }
                    });
        }
        all.join();
    }

    @Override
    public void close() {
        members.forEach(ExecutorService::shutdownNow);
    }
}
