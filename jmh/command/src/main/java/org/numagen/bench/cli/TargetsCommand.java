// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.launch.DacapoLauncher;
import org.numagen.bench.launch.Jdks;
import org.numagen.bench.launch.JmhLauncher;
import org.numagen.bench.launch.Launcher;
import org.numagen.bench.launch.PacingLauncher;
import org.numagen.bench.launch.TargetLauncher;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.plan.TargetPlan;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Measures the workloads of NumaGen's speed targets. The plan always holds every workload, and
 * patterns only say which are run now, so that parts add up in one file.
 */
@Command(
        name = "targets",
        description =
                "Measure the workloads of NumaGen's speed targets. Repeat the command to resume, or"
                        + " to add other benchmarks or more forks to the same results.")
final class TargetsCommand extends MeasuringCommand {
    @Mixin private Selection selection;
    @Mixin private SweepOptions sweep;

    @Option(
            names = "--scale",
            paramLabel = "NAME",
            description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private Scale scale = Scale.MEDIUM;

    @Option(
            names = "--dacapo",
            paramLabel = "JAR",
            description = "DaCapo's jar, to add nine of its benchmarks.")
    private Optional<Path> dacapoJar = Optional.empty();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Grid given = gridOver(Grid.of(List.of()), sweep);
        List<Workload> workloads =
                new TargetPlan(Machine.current(), scale, given, dacapoJar.map(Dacapo::new))
                        .workloads().stream().map(this::withForks).toList();
        List<Workload> picked = selection.among(workloads, "targets");
        if (selection.dryRun) {
            Selection.printPlan(picked, Workload::forks, scale, out());
            return 0;
        }
        Jdks jdks = jdks();
        if (dacapoJar.isPresent()) {
            DacapoLauncher.require(jdks, dacapoJar.get(), TargetPlan.DACAPO_BENCHMARKS);
        }
        String title = "The workloads of NumaGen's targets, at " + scale + " scale";
        Results plan = jdks.plan(Results.Kind.BENCHMARKS, title, TargetPlan.FORKS, workloads);
        jdks.requireSupport(plan, System.getenv());
        Launcher benchmarks =
                new PacingLauncher(new JmhLauncher(jdks, timeout()), given.vmOptions());
        return measure(
                plan, "targets", sweep.fresh, new TargetLauncher(benchmarks, jdks, timeout()));
    }

    /** A workload that is not picked keeps the forks that it has in the results file. */
    private Workload withForks(Workload workload) {
        return runsNow(workload)
                ? workload.withForks(TargetPlan.forksOf(workload, forksOr(TargetPlan.FORKS)))
                : workload;
    }

    @Override
    boolean runsNow(Workload workload) {
        return selection.picks(workload);
    }
}
