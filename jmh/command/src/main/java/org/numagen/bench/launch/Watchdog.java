// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Kills the processes that this one started, or one of them, if it is not closed in time. */
final class Watchdog implements AutoCloseable {
    private final Duration limit;
    private final CompletableFuture<Boolean> expired;
    private final CompletableFuture<Void> done;

    Watchdog(Duration limit) {
        this(limit, Watchdog::killDescendants);
    }

    Watchdog(Duration limit, Runnable kill) {
        this.limit = limit;
        expired =
                new CompletableFuture<Boolean>()
                        .completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
        done =
                expired.thenAccept(
                        late -> {
                            if (late) {
                                kill.run();
                            }
                        });
    }

    /** All descendants belong to the current run, or to the current set of runs in lockstep. */
    static void killDescendants() {
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
    }

    Optional<Run> timeout() {
        return expired.getNow(false) ? Optional.of(timedOut(limit)) : Optional.empty();
    }

    static Run timedOut(Duration limit) {
        return Run.without(Outcome.TIMED_OUT, "no result within " + limit.toSeconds() + " s");
    }

    @Override
    public void close() {
        expired.complete(false);
        done.join(); // A kill that has begun must not reach the next run.
    }
}
