// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Gives a paced workload its request rate: a share of the peak that Parallel reaches in the same
 * setting. All collectors get the same rate, or a slow one would be rewarded with a lighter load.
 */
public record PacingLauncher(Launcher launcher, List<String> commonVmOptions) implements Launcher {
    private static final String PEAK_METHOD = "org.numagen.jmh.service.RequestService.peak";

    @Override
    public Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        if (!workload.paced()) {
            return launcher.launch(workload, configuration, directory);
        }
        OptionalDouble earlier = earlierRate(workload, configuration);
        if (earlier.isPresent()) {
            return launchAt((long) earlier.getAsDouble(), workload, configuration, directory);
        }
        Run peak = measurePeak(workload, configuration, directory);
        if (peak.outcome() != Outcome.OK) {
            return Run.without(
                    Outcome.FAILED,
                    "finding the peak rate under Parallel: "
                            + peak.outcome().label()
                            + ", "
                            + peak.detail());
        }
        long rate =
                Math.max(
                        1,
                        Math.round(workload.loadPercent() / 100.0 / peak.get(Metric.WALL_SECONDS)));
        return launchAt(rate, workload, configuration, directory);
    }

    /** Taken from the runs themselves, so that it outlasts an interruption. */
    private static OptionalDouble earlierRate(Workload workload, Configuration configuration) {
        return workload.cells().stream()
                .filter(cell -> cell.configuration().setting().equals(configuration.setting()))
                .flatMap(cell -> cell.runs().stream())
                .filter(run -> run.outcome() == Outcome.OK)
                .mapToDouble(run -> run.get(Metric.OFFERED_RATE))
                .findFirst();
    }

    private Run measurePeak(Workload workload, Configuration setting, Path directory)
            throws IOException, InterruptedException {
        Grid grid =
                new Grid(
                        List.of(Collector.PARALLEL),
                        List.of(),
                        List.of(setting.threads()),
                        Stream.ofNullable(setting.heapMegabytes()).toList(),
                        List.of(),
                        commonVmOptions,
                        List.of());
        List<String> arguments = new ArrayList<>(workload.arguments());
        arguments.set(0, PEAK_METHOD);
        return launcher.launch(
                workload.withArguments(arguments), grid.configurations().getFirst(), directory);
    }

    private Run launchAt(long rate, Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(workload.arguments());
        arguments.addAll(List.of("-p", "rate=" + rate));
        Run run = launcher.launch(workload.withArguments(arguments), configuration, directory);
        return run.outcome() == Outcome.OK ? run.with(Metric.OFFERED_RATE, rate) : run;
    }
}
