// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import org.HdrHistogram.Histogram;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

import java.util.ArrayList;
import java.util.List;

/**
 * Adds CPU time, memory, pauses, NumaGen's counters and request latency to JMH's results. Select it
 * with {@code -prof org.numagen.jmh.support.ResourceProfiler}.
 */
public final class ResourceProfiler implements InternalProfiler {
    // JMH gives a benchmark no way to reach its profilers, so they meet here.
    private static volatile boolean enabled;
    private static volatile ResourceUse start;
    private static volatile ResourceUse end;
    private static volatile long peakRssBytes;
    private static volatile boolean lastIteration;
    private static volatile long liveBytes;
    private static volatile Histogram latencyNanos;

    private int measuredIterations;

    static void openWindow() {
        if (enabled) {
            latencyNanos = null;
            start = ResourceUse.now();
        }
    }

    static void closeWindow() {
        if (enabled) {
            end = ResourceUse.now();
            peakRssBytes = ResourceUse.peakRssBytes();
            if (lastIteration) { // Any earlier, the collection would change what is measured next.
                liveBytes = ResourceUse.liveBytes();
            }
        }
    }

    /** Takes the latencies of the iteration that is ending. */
    public static void report(Histogram nanos) {
        latencyNanos = nanos;
    }

    @Override
    public String getDescription() {
        return "CPU time, peak RSS, live set, pauses, local collections, escaped bytes and latency";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        enabled = true;
        end = null;
        lastIteration =
                iteration.getType() == IterationType.MEASUREMENT
                        && ++measuredIterations % iteration.getCount() == 0;
    }

    @Override
    public List<? extends Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (end == null || result.getMetadata().getAllOps() == 0) { // The iteration failed.
            return List.of();
        }
        List<ScalarResult> results = new ArrayList<>();
        end.since(start, result.getMetadata().getAllOps())
                .forEach(
                        (metric, value) ->
                                results.add(scalar(metric, value, AggregationPolicy.AVG)));
        results.add(scalar(Metric.PEAK_RSS_BYTES, peakRssBytes, AggregationPolicy.MAX));
        if (lastIteration) {
            results.add(scalar(Metric.LIVE_BYTES, liveBytes, AggregationPolicy.MAX));
        }
        if (latencyNanos != null) {
            // Percentiles cannot be averaged, so over several iterations the worst one stands.
            Metric.LATENCIES.forEach(
                    (percentile, metric) ->
                            results.add(
                                    scalar(
                                            metric,
                                            latencyNanos.getValueAtPercentile(percentile) / 1e9,
                                            AggregationPolicy.MAX)));
        }
        return results;
    }

    private static ScalarResult scalar(Metric metric, double value, AggregationPolicy policy) {
        return new ScalarResult(metric.key(), value, metric.unit(), policy);
    }
}
