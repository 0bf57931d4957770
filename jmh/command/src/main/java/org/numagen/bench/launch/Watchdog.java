// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Kills the processes that this one started, if it is not closed in time. */
final class Watchdog implements AutoCloseable {
    private final Duration limit;
    private final CompletableFuture<Boolean> expired;
    private final CompletableFuture<Void> done;

    Watchdog(Duration limit) {
        this.limit = limit;
        expired =
                new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        done =
                expired.thenAccept(
                        late -> {
                            if (late) {
                                killDescendants();
                            }
                        });
    }

    /** Runs never overlap, so all descendants belong to the current one. */
    static void killDescendants() {
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
    }

    Optional<Run> timeout() {
        return expired.getNow(false)
                ? Optional.of(
                        Run.without(
                                Outcome.TIMED_OUT, "no result within " + limit.toSeconds() + " s"))
                : Optional.empty();
    }

    @Override
    public void close() {
        expired.complete(false);
        done.join(); // A kill that has begun must not reach the next run.
    }
}
