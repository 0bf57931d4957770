// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.plan.Group;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.report.Units;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** The options that pick among our own benchmarks, and show what was picked. */
final class Selection {
    @Option(
            names = "--dry-run",
            description = "Print the plan and its least duration, and run nothing.")
    boolean dryRun;

    @Parameters(
            paramLabel = "PATTERN",
            description = "Regular expressions that pick benchmarks by name.")
    List<Pattern> patterns = List.of();

    boolean picks(Workload workload) {
        return patterns.isEmpty()
                || patterns.stream().anyMatch(each -> each.matcher(workload.name()).find());
    }

    /** Stops at a pattern that matches none of the workloads, which {@code command} would run. */
    List<Workload> among(List<Workload> workloads, String command) {
        for (Pattern pattern : patterns) {
            if (workloads.stream().map(Workload::name).noneMatch(pattern.asPredicate())) {
                throw new UserError(
                        "no benchmark of '%s' matches '%s'. 'numagen-bench %1$s --dry-run' lists"
                                + " them.",
                        command, pattern);
            }
        }
        return workloads.stream().filter(this::picks).toList();
    }

    static void printPlan(
            List<Workload> workloads, ToIntFunction<Workload> forks, Scale scale, PrintWriter out) {
        Set<Configuration> configurations = new LinkedHashSet<>();
        long runs = 0;
        double seconds = 0;
        for (Workload workload : workloads) {
            workload.cells().stream().map(Cell::configuration).forEach(configurations::add);
            long count = (long) forks.applyAsInt(workload) * workload.cells().size();
            runs += count;
            seconds += count * Group.leastSeconds(workload, scale);
            out.println(workload.name() + ": " + String.join(" ", workload.arguments()));
        }
        out.println();
        for (Configuration each : configurations) {
            out.println(each.description() + ": " + String.join(" ", each.vmOptions()));
        }
        out.printf(
                "%n%d runs, with %s of warm-up and measurement. Start-up, set-up and long"
                        + " operations add to that.%n",
                runs, Units.roughly(seconds));
    }
}
