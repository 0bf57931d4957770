// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.NumaGenCounters;

import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Takes pauses and NumaGen's counters from the log of a whole VM. */
final class GcLog {
    private static final String NAME = "gc.log";

    /** ZGC logs its pauses as phases, with the generation in front. */
    private static final Pattern PAUSE =
            Pattern.compile(
                    "^GC\\(\\d+\\) (?:[yYO]: )?Pause .* (\\d+[.,]\\d+)ms$", Pattern.MULTILINE);

    private GcLog() {}

    static String option(Path directory) {
        return Logs.option("gc,gc+phases,gc+stats", directory.resolve(NAME));
    }

    static Map<Metric, Double> read(Path directory) throws IOException {
        return parse(Logs.read(directory.resolve(NAME)));
    }

    static Map<Metric, Double> parse(String log) {
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        if (!log.isEmpty()) { // Every collector logs its name, so an empty log was switched off.
            DoubleSummaryStatistics millis = Logs.numbers(PAUSE, log).summaryStatistics();
            metrics.put(Metric.PAUSES, (double) millis.getCount());
            metrics.put(Metric.PAUSE_SECONDS, millis.getSum() / 1e3);
        }
        NumaGenCounters.parse(log).ifPresent(counters -> counters.addTo(metrics, 1));
        return metrics;
    }
}
