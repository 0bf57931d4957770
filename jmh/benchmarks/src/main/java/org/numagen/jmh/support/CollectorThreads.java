// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The CPU time of this VM's collector, from the kernel's account of each thread. HotSpot's own
 * counters would leave out ZGC and Shenandoah.
 */
final class CollectorThreads {
    private static final double TICKS_PER_SECOND = 100;

    /** The name, and after eleven other fields the ticks in user and in kernel mode. */
    private static final Pattern STAT =
            Pattern.compile("(?s)\\((.*)\\)(?: \\S+){11} (\\d+) (\\d+) ");

    // The kernel keeps 15 characters of a name.
    private static final Pattern IN_PAUSES =
            Pattern.compile("VM Thread|GC Thread#|NumaGen Worker|RuntimeWorker#|Safepoint Clean");
    private static final Pattern BESIDE_PAUSES =
            Pattern.compile(
                    "NumaGen |G1 |StringDedup|Z(Worker|Driver|Director|Stat|Uncommitter)"
                            + "|Shen(andoah|Worker|Control|Regulator|Uncommit)");

    /** By thread, so that one that ends does not take its time out of the totals. */
    private final Map<Metric, Map<String, Long>> ticks =
            Map.of(
                    Metric.PAUSE_CPU_SECONDS,
                    new HashMap<>(),
                    Metric.CONCURRENT_CPU_SECONDS,
                    new HashMap<>());

    private final Path tasks;

    /** Takes the directory that has one for each thread. */
    CollectorThreads(Path tasks) {
        this.tasks = tasks;
    }

    /** The seconds so far, in pauses and beside them. */
    synchronized Map<Metric, Double> cpuSeconds() {
        for (String thread : tasks.toFile().list()) {
            try {
                record(thread, ProcFile.text(tasks.resolve(thread).resolve("stat")));
            } catch (UncheckedIOException _) {
                continue; // It has just ended.
            }
        }
        Map<Metric, Double> seconds = new EnumMap<>(Metric.class);
        ticks.forEach(
                (metric, threads) ->
                        seconds.put(
                                metric,
                                threads.values().stream().mapToLong(Long::longValue).sum()
                                        / TICKS_PER_SECOND));
        return seconds;
    }

    private void record(String thread, String stat) {
        Matcher fields = STAT.matcher(stat);
        if (!fields.find()) {
            return;
        }
        long used = Long.parseLong(fields.group(2)) + Long.parseLong(fields.group(3));
        if (IN_PAUSES.matcher(fields.group(1)).lookingAt()) {
            ticks.get(Metric.PAUSE_CPU_SECONDS).put(thread, used);
        } else if (BESIDE_PAUSES.matcher(fields.group(1)).lookingAt()) {
            ticks.get(Metric.CONCURRENT_CPU_SECONDS).put(thread, used);
        }
    }
}
