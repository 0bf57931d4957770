// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.HotSpotDiagnosticMXBean;

import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.ResourceUse;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;

/**
 * The program behind {@code numagen-bench load}, which fills a store and offers it a series of
 * loads. Its arguments are this record as JSON, and the file that gets a list of {@link Window}s:
 * first the peak, and then each load.
 *
 * @param loads in requests per second. If there are none, a {@link LoadSearch} chooses them.
 */
public record LoadTrial(
        RequestService.Data data,
        int liveMegabytes,
        int replacedBytes,
        int threads,
        double limitSeconds,
        double stepSeconds,
        List<Integer> loads) {
    public static void main(String[] args) throws IOException {
        ObjectMapper json = new ObjectMapper();
        json.writeValue(new File(args[1]), json.readValue(args[0], LoadTrial.class).run());
    }

    /** The arguments of {@code java}, but for the class path and the file. */
    public List<String> arguments() {
        return List.of(LoadTrial.class.getName(), new ObjectMapper().valueToTree(this).toString());
    }

    private List<Window> run() {
        Store store = data.fill(liveMegabytes, replacedBytes);
        try (LoadGenerator generator =
                new LoadGenerator(
                        store, threads, limitSeconds, stepSeconds, requestsToFillTheHeap())) {
            generator.saturate(); // Compiles the code, and uses up the room that a new heap has.
            Window peak = generator.saturate();
            List<Window> steps = new ArrayList<>();
            DoublePredicate carries =
                    rate -> {
                        steps.add(generator.offer(rate));
                        return isWithinLimit(steps.getLast());
                    };
            if (loads.isEmpty()) {
                LoadSearch.run(1 / peak.metrics().get(Metric.WALL_SECONDS), carries);
            } else {
                loads.forEach(carries::test);
            }
            peak.metrics().put(Metric.HIGHEST_RATE, highestRate(steps));
            peak.metrics().put(Metric.LATENCY_LIMIT, limitSeconds);
            peak.metrics().put(Metric.LIVE_BYTES, (double) ResourceUse.liveBytes());
            Reference.reachabilityFence(store);
            steps.addFirst(peak);
            return steps;
        }
    }

    /** No collector gets through so many without collecting old data, however light the load. */
    private long requestsToFillTheHeap() {
        String heapBytes =
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .getVMOption("MaxHeapSize")
                        .getValue();
        return (Long.parseLong(heapBytes) - ((long) liveMegabytes << 20)) / replacedBytes;
    }

    private boolean isWithinLimit(Window step) {
        return step.metrics().get(Metric.LATENCY_P999) <= limitSeconds;
    }

    private double highestRate(List<Window> steps) {
        return steps.stream()
                .filter(this::isWithinLimit)
                .mapToDouble(step -> step.metrics().get(Metric.OFFERED_RATE))
                .max()
                .orElse(0);
    }
}
