// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.launch.DacapoLauncher;
import org.numagen.bench.launch.Jdks;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.nio.file.Path;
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
    private static final List<Double> DEFAULT_HEAP_FACTORS = List.of(2.0, 4.0, 6.0);

    @Option(
            names = "--jar",
            required = true,
            paramLabel = "PATH",
            description = "DaCapo's jar, with its data directory beside it.")
    private Path jar;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            defaultValue = "5",
            converter = Converters.Count.class,
            description =
                    "Iterations per invocation, unless in lockstep (default: ${DEFAULT-VALUE}).")
    private int iterations;

    @Option(
            names = "--size",
            paramLabel = "NAME",
            defaultValue = "default",
            description = "DaCapo's workload size (default: ${DEFAULT-VALUE}).")
    private String size;

    @Option(
            names = "--validate",
            description =
                    "Only check the answers: one invocation of one iteration, in the largest of"
                            + " --heaps or else the VM's default heap.")
    private boolean validate;

    @Mixin private LockstepOption lockstep;

    @Parameters(paramLabel = "BENCHMARK", description = "The benchmarks to run (default: all).")
    private List<String> named = List.of();

    @Mixin private SweepOptions sweep;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Jdks jdks = jdks();
        Grid grid = grid();
        List<Workload> workloads =
                givenOr(named, DacapoLauncher.require(jdks, jar, named)).stream()
                        .distinct()
                        .map(benchmark -> plan(benchmark, grid))
                        .toList();
        String title = (validate ? "DaCapo validation: " : "DaCapo: ") + jar.getFileName();
        Results plan =
                jdks.plan(
                        Results.Kind.DACAPO,
                        title,
                        validate ? 1 : forksOr(DEFAULT_INVOCATIONS),
                        workloads);
        jdks.requireSupport(plan, System.getenv());
        // A benchmark that is asked for by name gets its chance.
        Map<String, String> skipped = named.isEmpty() ? Dacapo.NOT_ON_JDK_25 : Map.of();
        return measure(
                plan,
                validate ? "dacapo-validation" : "dacapo",
                sweep.fresh,
                new DacapoLauncher(jdks, skipped, timeout()));
    }

    private Grid grid() {
        Grid grid = gridOver(Grid.of(Collector.standardFor(Machine.current())), sweep);
        List<Integer> heaps = grid.heapMegabytes();
        if (validate) {
            return grid.withHeaps(
                    heaps.stream().max(Integer::compare).stream().toList(), List.of());
        }
        // --heaps overrides the factors.
        return grid.withHeaps(
                heaps,
                heaps.isEmpty() ? givenOr(grid.heapFactors(), DEFAULT_HEAP_FACTORS) : List.of());
    }

    private Workload plan(String benchmark, Grid grid) {
        Dacapo dacapo = new Dacapo(jar);
        return !validate && lockstep.isWantedFor(grid)
                ? dacapo.planInLockstep(benchmark, size, Scale.MEDIUM, grid)
                : dacapo.plan(benchmark, size, validate ? 1 : iterations, grid);
    }
}
