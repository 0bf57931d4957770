// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

import javax.management.JMException;
import javax.management.ObjectName;

/** What this VM has consumed since it started, or in some part of that time. */
public record ResourceUse(Map<Metric, Double> totals, Optional<NumaGenCounters> numaGen) {
    private static final Set<String> YOUNG_COLLECTORS =
            Set.of("NumaGen Young", "PS Scavenge", "G1 Young Generation", "Copy");
    private static final CollectorThreads COLLECTOR_THREADS =
            new CollectorThreads(Path.of("/proc/self/task"));

    public static ResourceUse now() {
        // Asked of every collector, so that all pay alike for the management classes.
        Optional<NumaGenCounters> numaGen = NumaGenCounters.parse(diagnose("gcHeapInfo"));
        Map<Metric, Double> totals = COLLECTOR_THREADS.cpuSeconds();
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            double count = collector.getCollectionCount();
            double seconds = collector.getCollectionTime() / 1e3;
            if (!collector.getName().endsWith("Cycles")) { // Those count concurrent work.
                totals.merge(Metric.PAUSES, count, Double::sum);
                totals.merge(Metric.PAUSE_SECONDS, seconds, Double::sum);
            }
            if (YOUNG_COLLECTORS.contains(collector.getName())) {
                totals.put(Metric.YOUNG_PAUSES, count);
                totals.put(Metric.YOUNG_PAUSE_SECONDS, seconds);
            }
        }
        long cpuNanos = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
        totals.put(Metric.CPU_SECONDS, cpuNanos / 1e9);
        return new ResourceUse(totals, numaGen);
    }

    static long peakRssBytes() {
        return ProcFile.bytes(Path.of("/proc/self/status"), "VmHWM");
    }

    /** Collects the whole heap, and returns what that left in it. */
    public static long liveBytes() {
        diagnose("gcRun");
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }

    private static String diagnose(String command) {
        try {
            ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            return (String)
                    ManagementFactory.getPlatformMBeanServer()
                            .invoke(commands, command, null, null);
        } catch (JMException e) {
            throw new IllegalStateException("cannot run the diagnostic command " + command, e);
        }
    }

    ResourceUse plus(ResourceUse other) {
        return plus(other, 1);
    }

    public ResourceUse minus(ResourceUse other) {
        return plus(other, -1);
    }

    private ResourceUse plus(ResourceUse other, int sign) {
        Map<Metric, Double> sums = new EnumMap<>(totals);
        sums.replaceAll((metric, total) -> total + sign * other.totals.get(metric));
        return new ResourceUse(
                sums, numaGen.map(own -> own.plus(other.numaGen.orElseThrow(), sign)));
    }

    public Map<Metric, Double> per(double operations) {
        Map<Metric, Double> metrics = new EnumMap<>(totals);
        metrics.replaceAll((_, total) -> total / operations);
        metrics.put(Metric.OPERATIONS, operations);
        numaGen.ifPresent(counters -> counters.addTo(metrics, operations));
        return metrics;
    }
}
