// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Role;
import org.numagen.bench.plan.TrivialProgram;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Runs the workloads of the speed targets, some of which need more than a benchmark's launcher. */
public record TargetLauncher(Launcher benchmarks, Jdks jdks, Duration timeout) implements Launcher {
    @Override
    public Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        if (workload.group().equals(Dacapo.GROUP)) {
            return new DacapoLauncher(jdks, Map.of(), timeout)
                    .launch(workload, configuration, directory);
        }
        if (Role.START_UP.playedBy(workload)) {
            return startUp(workload, configuration, directory);
        }
        return Role.MINOR.playedBy(workload) && configuration.numaGen()
                ? withMedianMinor(workload, configuration, directory)
                : benchmarks.launch(workload, configuration, directory);
    }

    /** The class is copied out, because opening our jars would take a good part of the time. */
    private Run startUp(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        Directories.copyClass(TrivialProgram.class.getName(), directory);
        JavaCommand command =
                new JavaCommand(
                        List.of("-cp", directory.toString()),
                        workload.arguments(),
                        System.getenv(),
                        List.of());
        return new ProgramLauncher(jdks, command, Optional.empty(), timeout)
                .launch(workload, configuration, directory);
    }

    private Run withMedianMinor(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        Run run =
                benchmarks.launch(
                        workload, configuration.withOption(MinorLog.option(directory)), directory);
        OptionalDouble median = MinorLog.medianSeconds(directory);
        return run.outcome() == Outcome.OK && median.isPresent()
                ? run.with(Metric.MEDIAN_MINOR_SECONDS, median.getAsDouble())
                : run;
    }
}
