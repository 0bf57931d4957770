// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Requests that arrive at a fixed rate whether or not anything serves them. Workers take them in
 * order, so a stall delays every request that falls due during it, not just the one in hand.
 */
final class ArrivalSchedule {
    private static final long NOT_STARTED = Long.MIN_VALUE;

    private final double intervalNanos;
    private final LongSupplier clock;
    private final AtomicLong origin = new AtomicLong(NOT_STARTED);
    private final AtomicLong taken = new AtomicLong();

    ArrivalSchedule(double requestsPerSecond, LongSupplier clock) {
        this.intervalNanos = 1e9 / requestsPerSecond;
        this.clock = clock;
    }

    /** Waits until the next request is due, and returns when it was meant to start. */
    long awaitNext() {
        if (origin.get() == NOT_STARTED) {
            origin.compareAndSet(NOT_STARTED, clock.getAsLong());
        }
        long intendedStart = origin.get() + (long) (taken.getAndIncrement() * intervalNanos);
        // Sleeping rather than spinning leaves the idle time to concurrent collectors.
        for (long now = clock.getAsLong(); now < intendedStart; now = clock.getAsLong()) {
            LockSupport.parkNanos(intendedStart - now);
        }
        return intendedStart;
    }
}
