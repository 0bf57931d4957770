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
 *
 * <p>Each iteration is a window of its own. In lockstep they are short, and a reading disturbs the
 * collector, so one window spans all measured ones, and its figures come with the last.
 */
public final class ResourceProfiler implements InternalProfiler {
    // JMH gives a benchmark no way to reach its profilers, so they meet here.
    private static volatile boolean opensWindow;
    private static volatile boolean closesWindow;
    private static volatile boolean endsTrial;
    private static volatile ResourceUse start;
    private static volatile ResourceUse end;
    private static volatile long peakRssBytes;
    private static volatile long liveBytes;
    private static volatile Histogram latencyNanos;

    private int iterationsOfType;
    private long operations;

    static void openWindow() {
        if (opensWindow) {
            start = ResourceUse.now();
        }
    }

    static void closeWindow() {
        if (closesWindow) {
            end = ResourceUse.now();
            peakRssBytes = ResourceUse.peakRssBytes();
        }
        if (endsTrial) { // Any earlier, the collection would change what is measured next.
            liveBytes = ResourceUse.liveBytes();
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
        Turns.next();
        end = null;
        latencyNanos = null;
        boolean isFirst = iterationsOfType == 0;
        iterationsOfType = (iterationsOfType + 1) % iteration.getCount();
        boolean isLast = iterationsOfType == 0;
        opensWindow = isFirst || !Turns.areTaken();
        closesWindow = isLast || !Turns.areTaken();
        operations = opensWindow ? 0 : operations;
        endsTrial = isLast && iteration.getType() == IterationType.MEASUREMENT;
    }

    @Override
    public List<? extends Result<?>> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        operations += result.getMetadata().getAllOps();
        List<ScalarResult> results = new ArrayList<>();
        if (end != null && operations > 0) { // Otherwise the window is open, or has failed.
            // JMH counts a zero for each iteration without figures, which would dilute a mean.
            AggregationPolicy policy =
                    Turns.areTaken() ? AggregationPolicy.SUM : AggregationPolicy.AVG;
            end.minus(start)
                    .per(operations)
                    .forEach((metric, value) -> results.add(scalar(metric, value, policy)));
            results.add(scalar(Metric.PEAK_RSS_BYTES, peakRssBytes, AggregationPolicy.MAX));
            if (endsTrial) {
                results.add(scalar(Metric.LIVE_BYTES, liveBytes, AggregationPolicy.MAX));
            }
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
