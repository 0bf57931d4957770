// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.jmh.support.Metric;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What DaCapo's harness printed, standard output and standard error together. */
record DacapoOutput(String text) {
    private static final Pattern PASSED =
            Pattern.compile("===== DaCapo .* PASSED in \\d+ msec =====");
    private static final Pattern FAILED =
            Pattern.compile("===== DaCapo .* FAILED (?:warmup )?=====");

    /** The metered kind counts the wait of requests that queue up behind a pause. */
    private static final Pattern LATENCY =
            Pattern.compile(
                    "===== DaCapo tail latency, metered 100ms smoothing: 50% (\\d+) usec, 90%"
                            + " (\\d+) usec, 99% (\\d+) usec, 99\\.9% (\\d+) usec, 99\\.99% (\\d+)"
                            + " usec, max (\\d+) usec");

    /** PASSED can follow a warm-up that failed, so this has to be asked too. */
    Optional<String> failedLine() {
        return FAILED.matcher(text).results().map(MatchResult::group).findFirst();
    }

    boolean hasPassed() {
        return PASSED.matcher(text).find();
    }

    /** Those of the last iteration, if the benchmark has any. */
    Map<Metric, Double> latencies() {
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        Matcher passed = PASSED.matcher(text);
        Matcher latency = LATENCY.matcher(text);
        if (passed.find() && latency.find(passed.end())) {
            int group = 1;
            for (Metric metric : Metric.LATENCIES.values()) {
                metrics.put(metric, Long.parseLong(latency.group(group++)) / 1e6);
            }
        }
        return metrics;
    }
}
