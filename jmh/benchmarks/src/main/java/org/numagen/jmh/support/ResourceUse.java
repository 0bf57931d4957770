// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

import javax.management.JMException;
import javax.management.ObjectName;

/** What this VM has consumed since it started. */
record ResourceUse(
        long cpuNanos, long pauses, long pauseMillis, Optional<NumaGenCounters> numaGen) {
    static ResourceUse now() {
        Optional<NumaGenCounters> numaGen = NumaGenCounters.parse(heapInfo());
        long pauses = 0;
        long pauseMillis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (!collector.getName().endsWith("Cycles")) { // Those count concurrent work.
                pauses += collector.getCollectionCount();
                pauseMillis += collector.getCollectionTime();
            }
        }
        long cpuNanos = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
        return new ResourceUse(cpuNanos, pauses, pauseMillis, numaGen);
    }

    static long peakRssBytes() {
        return ProcFile.bytes(Path.of("/proc/self/status"), "VmHWM");
    }

    // Asked of every collector, so that all pay alike for the management classes.
    private static String heapInfo() {
        try {
            ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            return (String)
                    ManagementFactory.getPlatformMBeanServer()
                            .invoke(commands, "gcHeapInfo", null, null);
        } catch (JMException e) {
            throw new IllegalStateException("cannot run GC.heap_info", e);
        }
    }

    Map<Metric, Double> since(ResourceUse start, double operations) {
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        metrics.put(Metric.CPU_SECONDS, (cpuNanos - start.cpuNanos) / 1e9 / operations);
        metrics.put(Metric.PAUSES, (pauses - start.pauses) / operations);
        metrics.put(Metric.PAUSE_SECONDS, (pauseMillis - start.pauseMillis) / 1e3 / operations);
        numaGen.ifPresent(end -> end.minus(start.numaGen.orElseThrow()).addTo(metrics, operations));
        return metrics;
    }
}
