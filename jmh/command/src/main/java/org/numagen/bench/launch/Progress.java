// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.report.Units;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Prints one line per run, or per set of runs in lockstep, with the time left. */
record Progress(Results results, PrintWriter out) {
    void starting(Workload workload, List<Cell> cells) {
        Configuration first = cells.getFirst().configuration();
        String set =
                cells.size()
                        + " VMs in lockstep"
                        + (first.setting().isEmpty() ? "" : ", " + first.setting());
        long done = results.runs().count();
        out.printf(
                "[%d/%d] %s, %s: ",
                done + 1,
                done + results.runsLeft(),
                workload.name(),
                cells.size() == 1 ? first.description() : set);
        out.flush();
    }

    void finished(List<Cell> cells) {
        StringJoiner outcomes = new StringJoiner("; ").setEmptyValue("ok");
        for (Cell cell : cells) {
            Run run = cell.runs().getLast();
            if (run.outcome() != Outcome.OK) {
                String who = cells.size() == 1 ? "" : cell.configuration().contender() + " ";
                outcomes.add(who + run.outcome().label() + ": " + run.detail());
            }
        }
        String outcome = outcomes.toString();
        out.println(
                results.runsLeft() == 0
                        ? outcome
                        : outcome + "; about " + Units.roughly(secondsLeft(results)) + " left");
        out.flush();
    }

    void interrupted(Path file) {
        out.printf("%nInterrupted. The finished runs are in %s.%n", file);
        out.flush();
    }

    /** Expects of a cell what it took before, failing that what its workload or anything took. */
    static double secondsLeft(Results results) {
        double anyRun = meanSeconds(results.runs(), 0);
        double total = 0;
        for (Workload workload : results.workloads()) {
            double workloadRun =
                    meanSeconds(
                            workload.cells().stream().flatMap(cell -> cell.runs().stream()),
                            anyRun);
            for (Cell cell : workload.cells()) {
                total +=
                        cell.runsLeft(results.forksOf(workload))
                                * meanSeconds(cell.runs().stream(), workloadRun);
            }
        }
        return total;
    }

    private static double meanSeconds(Stream<Run> runs, double otherwise) {
        return runs.mapToDouble(Run::elapsedSeconds).average().orElse(otherwise);
    }
}
