// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.launch.Jdks;
import org.numagen.bench.launch.JmhLauncher;
import org.numagen.bench.launch.PacingLauncher;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.plan.Suite;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Runs a suite of benchmarks.jar over a grid. */
@Command(
        name = "run",
        description =
                "Run benchmarks across collectors, threads, placements and heaps. Repeat the"
                        + " command to resume.")
final class RunCommand extends MeasuringCommand {
    @Option(
            names = "--suite",
            paramLabel = "NAME",
            description =
                    "One of ${COMPLETION-CANDIDATES} (default: quick, or all if there are"
                            + " patterns).")
    private Suite suite;

    @Option(
            names = "--scale",
            paramLabel = "NAME",
            description =
                    "One of ${COMPLETION-CANDIDATES} (default: brief for the suite numa, and full"
                            + " for any other named suite but quick).")
    private Scale scale;

    @Mixin private LockstepOption lockstep;

    @Mixin private Selection selection;
    @Mixin private SweepOptions sweep;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Suite defaults = Objects.requireNonNullElse(suite, Suite.QUICK);
        Suite source = suite == null && !selection.patterns.isEmpty() ? Suite.ALL : defaults;
        Scale chosenScale = Objects.requireNonNullElse(scale, defaults.scale());
        Grid grid = gridOver(defaults.grid(Machine.current(), chosenScale), sweep);
        List<Workload> workloads =
                selection.among(
                        source.entries().stream()
                                .map(
                                        entry ->
                                                entry.plan(
                                                        chosenScale,
                                                        grid,
                                                        lockstep.isWantedFor(grid)))
                                .toList(),
                        "run --suite " + source);
        int forks = forksOr(defaults.forks());
        if (selection.dryRun) {
            Selection.printPlan(workloads, _ -> forks, chosenScale, out());
            return 0;
        }
        String name = selection.patterns.isEmpty() ? source.toString() : "selection";
        Jdks jdks = jdks();
        Results plan =
                jdks.plan(
                        Results.Kind.BENCHMARKS,
                        "NumaGen benchmarks: %s, at %s scale".formatted(name, chosenScale),
                        forks,
                        workloads);
        jdks.requireSupport(plan, System.getenv());
        return measure(
                plan,
                name,
                sweep.fresh,
                new PacingLauncher(new JmhLauncher(jdks, timeout()), grid.vmOptions()));
    }
}
