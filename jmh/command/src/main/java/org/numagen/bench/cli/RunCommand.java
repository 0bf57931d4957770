// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.launch.JavaHome;
import org.numagen.bench.launch.JmhLauncher;
import org.numagen.bench.launch.PacingLauncher;
import org.numagen.bench.plan.Entry;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.plan.Group;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.plan.Suite;
import org.numagen.bench.report.Units;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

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
                    "One of ${COMPLETION-CANDIDATES} (default: full for a named suite other than"
                            + " quick).")
    private Scale scale;

    @Option(
            names = "--dry-run",
            description = "Print the plan and its least duration, and run nothing.")
    private boolean dryRun;

    @Parameters(
            paramLabel = "PATTERN",
            description = "Regular expressions that pick benchmarks by name.")
    private List<Pattern> patterns = List.of();

    @Mixin private SweepOptions sweep;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Suite defaults = Objects.requireNonNullElse(suite, Suite.QUICK);
        Suite source = suite == null && !patterns.isEmpty() ? Suite.ALL : defaults;
        Scale chosenScale = Objects.requireNonNullElse(scale, defaults.scale());
        Grid grid = gridOver(defaults.grid(Machine.current(), chosenScale));
        Grid swept = grid.withThreads(givenOr(sweep.threads, grid.threads()));
        List<Entry> entries = select(source);
        int forks = forksOr(defaults.forks());
        if (dryRun) {
            printPlan(entries, chosenScale, swept, forks);
            return 0;
        }
        String name = patterns.isEmpty() ? source.toString() : "selection";
        JavaHome javaHome = javaHome();
        Results plan =
                Results.plan(
                        Results.Kind.BENCHMARKS,
                        "NumaGen benchmarks: %s, at %s scale".formatted(name, chosenScale),
                        javaHome.describe(),
                        forks,
                        entries.stream().map(entry -> entry.plan(chosenScale, swept)).toList());
        javaHome.requireSupport(plan, System.getenv());
        return measure(
                plan,
                name,
                sweep.fresh,
                new PacingLauncher(new JmhLauncher(javaHome, timeout()), grid.vmOptions()));
    }

    private List<Entry> select(Suite source) {
        for (Pattern pattern : patterns) {
            if (source.entries().stream().map(Entry::name).noneMatch(pattern.asPredicate())) {
                throw new UserError(
                        "no benchmark of the suite '%s' matches '%s'. 'numagen-bench run --suite"
                                + " %1$s --dry-run' lists them.",
                        source, pattern);
            }
        }
        return source.entries().stream().filter(this::picked).toList();
    }

    private boolean picked(Entry entry) {
        return patterns.isEmpty()
                || patterns.stream().anyMatch(each -> each.matcher(entry.name()).find());
    }

    private void printPlan(List<Entry> entries, Scale chosenScale, Grid grid, int forks) {
        long runs = 0;
        double seconds = 0;
        for (Entry entry : entries) {
            Workload workload = entry.plan(chosenScale, grid);
            Group.Timing timing = entry.group().timing(chosenScale);
            long count = (long) forks * workload.cells().size();
            runs += count;
            seconds += count * (timing.warmupMillis() + timing.measurementMillis()) / 1e3;
            out().println(workload.name() + ": " + String.join(" ", workload.arguments()));
        }
        out().println();
        for (Configuration each : grid.configurations()) {
            out().println(each.description() + ": " + String.join(" ", each.vmOptions()));
        }
        out().printf(
                        "%n%d runs, with %s of warm-up and measurement. Start-up, set-up and long"
                                + " operations add to that.%n",
                        runs, Units.roughly(seconds));
    }
}
