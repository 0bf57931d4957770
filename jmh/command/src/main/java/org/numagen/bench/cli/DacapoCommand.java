// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.launch.DacapoLauncher;
import org.numagen.bench.launch.JavaHome;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Runs DaCapo Chopin by its authors' method. */
@Command(
        name = "dacapo",
        description =
                "Validate and compare DaCapo Chopin: the last of five iterations, over ten"
                        + " invocations and a sweep of heaps. Repeat the command to resume.")
final class DacapoCommand extends MeasuringCommand {
    private static final int DEFAULT_INVOCATIONS = 10;
    private static final String DEFAULT_SIZE = "default";

    @Option(
            names = "--jar",
            required = true,
            paramLabel = "PATH",
            description = "DaCapo's jar, with its data directory beside it.")
    private Path jar;

    @Option(
            names = "--heap-factors",
            split = ",",
            paramLabel = "X",
            defaultValue = "2,4,6",
            converter = Converters.Factor.class,
            description =
                    "Multiples of each benchmark's minimum heap (default: ${DEFAULT-VALUE})."
                            + " --heaps overrides them.")
    private List<Double> heapFactors;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            defaultValue = "5",
            converter = Converters.Count.class,
            description = "Iterations per invocation (default: ${DEFAULT-VALUE}).")
    private int iterations;

    @Option(
            names = "--size",
            paramLabel = "NAME",
            defaultValue = DEFAULT_SIZE,
            description = "DaCapo's workload size. Any other than the default needs --heaps.")
    private String size;

    @Option(
            names = "--validate",
            description =
                    "Only check the answers: one invocation of one iteration, in the largest heap.")
    private boolean validate;

    @Parameters(paramLabel = "BENCHMARK", description = "The benchmarks to run (default: all).")
    private List<String> named = List.of();

    @Mixin private SweepOptions sweep;

    @Override
    public Integer call() throws IOException, InterruptedException {
        JavaHome javaHome = javaHome();
        Grid grid =
                gridOver(Grid.of(Collector.standardFor(Machine.current())))
                        .withThreads(sweep.threads);
        if (grid.heapMegabytes().isEmpty() && !size.equals(DEFAULT_SIZE)) {
            throw new UserError(
                    "minimum heaps are known for the default size only; give --heaps for the size"
                            + " '%s'",
                    size);
        }
        int timedIteration = validate ? 1 : iterations;
        List<Workload> workloads =
                benchmarks(javaHome).stream()
                        .map(benchmark -> plan(benchmark, timedIteration, grid))
                        .toList();
        String title = (validate ? "DaCapo validation: " : "DaCapo: ") + jar.getFileName();
        Results plan =
                Results.plan(
                        Results.Kind.DACAPO,
                        title,
                        javaHome.describe(),
                        validate ? 1 : forksOr(DEFAULT_INVOCATIONS),
                        workloads);
        javaHome.requireSupport(plan, System.getenv());
        // A benchmark that is asked for by name gets its chance.
        Map<String, String> skipped = named.isEmpty() ? Dacapo.NOT_ON_JDK_25 : Map.of();
        return measure(
                plan,
                validate ? "dacapo-validation" : "dacapo",
                sweep.fresh,
                new DacapoLauncher(javaHome, timedIteration, skipped, timeout()));
    }

    private List<String> benchmarks(JavaHome javaHome) throws IOException, InterruptedException {
        List<String> listed = DacapoLauncher.list(javaHome, jar);
        List<String> known =
                listed.stream().filter(Dacapo.MINIMUM_HEAP_MEGABYTES::containsKey).toList();
        for (String benchmark : named) {
            if (!listed.contains(benchmark)) {
                throw new UserError(
                        "%s has no benchmark '%s'. It has: %s",
                        jar, benchmark, String.join(" ", known));
            }
        }
        return givenOr(named, known).stream().distinct().toList();
    }

    private Workload plan(String benchmark, int timedIteration, Grid grid) {
        List<Integer> heaps =
                grid.heapMegabytes().isEmpty()
                        ? Dacapo.heaps(benchmark, heapFactors)
                        : grid.heapMegabytes();
        List<String> arguments =
                List.of(
                        "-jar",
                        jar.toAbsolutePath().normalize().toString(),
                        "-n",
                        String.valueOf(timedIteration),
                        "-s",
                        size,
                        benchmark);
        return Workload.plan(
                benchmark,
                "dacapo",
                arguments,
                null,
                grid.withHeaps(validate ? List.of(Collections.max(heaps)) : heaps)
                        .configurations());
    }
}
