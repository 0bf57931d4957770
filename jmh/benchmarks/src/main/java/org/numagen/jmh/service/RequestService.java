// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.ResourceProfiler;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** A service over a large shared live set. JMH's threads are its workers. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 5)
@Measurement(iterations = 1, time = 60)
public class RequestService extends MeteredBenchmark {
    /** Live megabytes. */
    @Param("1024")
    public int size;

    @Param("PROFILES")
    public Data data;

    /** How much of the live set one request replaces, on average. */
    @Param("450")
    public int replacedBytes;

    private Store store;

    /** What the service keeps. */
    public enum Data {
        PROFILES,
        LRU_CACHE,
        ROW_MAP,
        CAFFEINE,
        MV_STORE;

        Store fill(int megabytes, int replacedBytes) {
            return switch (this) {
                case PROFILES -> new ProfileStore(megabytes, replacedBytes);
                case LRU_CACHE -> new LruCache(megabytes, replacedBytes);
                case ROW_MAP -> RowMap.hashed(megabytes, replacedBytes);
                case CAFFEINE -> new CaffeineCache(megabytes, replacedBytes);
                case MV_STORE -> RowMap.inMvStore(megabytes, replacedBytes);
            };
        }
    }

    /** The offered load, and the latencies under it. */
    @State(Scope.Benchmark)
    public static class Load {
        /** Requests per second, over all workers. */
        @Param("10000")
        public int rate;

        ArrivalSchedule schedule;
        Recorder latencyNanos;

        @Setup(Level.Iteration)
        public void start() {
            schedule = new ArrivalSchedule(rate, System::nanoTime);
            latencyNanos = new Recorder(TimeUnit.HOURS.toNanos(1), 3);
        }

        @TearDown(Level.Iteration)
        public void report() {
            Histogram histogram = latencyNanos.getIntervalHistogram();
            ResourceProfiler.report(histogram);
            System.out.printf(
                    "latency p50 %.3f, p99 %.3f, p99.9 %.3f, max %.3f ms; ",
                    histogram.getValueAtPercentile(50) / 1e6,
                    histogram.getValueAtPercentile(99) / 1e6,
                    histogram.getValueAtPercentile(99.9) / 1e6,
                    histogram.getMaxValue() / 1e6);
        }
    }

    @Setup
    public void fill() {
        store = data.fill(size, replacedBytes);
    }

    /** Closed loop: each worker starts a request as soon as it has finished one. */
    @Benchmark
    public String peak() {
        return store.serve(ThreadLocalRandom.current());
    }

    /** The latencies are the result. JMH's own score only mirrors the rate. */
    @Benchmark
    public String openLoop(Load load) {
        long intendedStart = load.schedule.awaitNext();
        String response = store.serve(ThreadLocalRandom.current());
        load.latencyNanos.recordValue(System.nanoTime() - intendedStart);
        return response;
    }
}
