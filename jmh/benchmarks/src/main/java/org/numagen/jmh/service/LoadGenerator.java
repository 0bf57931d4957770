// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.HdrHistogram.Histogram;
import org.numagen.jmh.support.Crew;
import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.ResourceUse;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Sends requests to a store for one step at a time, and measures each step. */
final class LoadGenerator implements AutoCloseable {
    /** One request in so many may be late, which makes the limit one on p99.9. */
    private static final int REQUESTS_PER_LATE_ONE = 1000;

    /** Of a step's least duration. The collector adapts to the new load meanwhile. */
    private static final double LEAD_IN_SHARE = 0.2;

    private final Store store;
    private final Crew servers;
    private final long limitNanos;
    private final long stepNanos;
    private final long leastRequests;

    /** Keeps the compiler from dropping the responses. */
    private volatile String lastResponse;

    /** A step lasts until it has had both its time and its requests. */
    LoadGenerator(
            Store store, int threads, double limitSeconds, double stepSeconds, long leastRequests) {
        this.store = store;
        this.servers = new Crew(threads);
        this.limitNanos = (long) (limitSeconds * 1e9);
        this.stepNanos = (long) (stepSeconds * 1e9);
        this.leastRequests = leastRequests;
    }

    /** Each thread starts a request as soon as it has finished one. */
    Window saturate() {
        return measure(System::nanoTime, leastRequests, Long.MAX_VALUE, new Histogram(3));
    }

    /** Ends when its time is up if so many requests were late that the rest cannot save it. */
    Window offer(double rate) {
        serve(schedule(rate), (long) (LEAD_IN_SHARE * stepNanos), 0, 0, new Histogram(3));
        long requests = Math.max(leastRequests, (long) (rate * stepNanos / 1e9));
        Histogram nanos = new Histogram(3);
        Window window = measure(schedule(rate), requests, requests / REQUESTS_PER_LATE_ONE, nanos);
        window.metrics().put(Metric.OFFERED_RATE, rate);
        Metric.LATENCIES.forEach(
                (percentile, metric) ->
                        window.metrics().put(metric, nanos.getValueAtPercentile(percentile) / 1e9));
        return window;
    }

    private static LongSupplier schedule(double rate) {
        return new ArrivalSchedule(rate, System::nanoTime)::awaitNext;
    }

    private Window measure(
            LongSupplier nextDue, long requests, long mostLate, Histogram latencies) {
        ResourceUse before = ResourceUse.now();
        long start = System.nanoTime();
        serve(nextDue, stepNanos, requests, mostLate, latencies);
        long end = System.nanoTime();
        Map<Metric, Double> metrics =
                ResourceUse.now().minus(before).per(latencies.getTotalCount());
        metrics.put(Metric.WALL_SECONDS, (end - start) / 1e9 / latencies.getTotalCount());
        return new Window(start, end, metrics);
    }

    private void serve(
            LongSupplier nextDue, long nanos, long requests, long mostLate, Histogram latencies) {
        long end = System.nanoTime() + nanos;
        AtomicLong served = new AtomicLong();
        AtomicLong late = new AtomicLong();
        servers.run(
                _ -> {
                    Histogram own = new Histogram(3);
                    boolean isOver = false;
                    while (!isOver) {
                        long due = nextDue.getAsLong();
                        String response = store.serve(ThreadLocalRandom.current());
                        long now = System.nanoTime();
                        own.recordValue(now - due);
                        long lateSoFar =
                                now - due > limitNanos ? late.incrementAndGet() : late.get();
                        isOver =
                                (served.incrementAndGet() >= requests || lateSoFar > mostLate)
                                        && now - end >= 0;
                        if (isOver) {
                            lastResponse = response;
                        }
                    }
                    synchronized (latencies) {
                        latencies.add(own);
                    }
                });
    }

    @Override
    public void close() {
        servers.close();
    }
}
