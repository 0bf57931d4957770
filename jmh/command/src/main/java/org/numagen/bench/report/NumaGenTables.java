// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.jmh.support.Metric.CPU_SECONDS;
import static org.numagen.jmh.support.Metric.ESCAPED_SHARE;
import static org.numagen.jmh.support.Metric.LOCAL_COLLECTIONS;
import static org.numagen.jmh.support.Metric.LOCAL_COLLECTION_SECONDS;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;

import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Group;
import org.numagen.bench.plan.Role;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.jmh.support.Metric;

import java.util.List;
import java.util.Set;

/** The tables that have a row for each of NumaGen's cells. */
record NumaGenTables(Results results) {
    Table againstPeers() {
        String note =
                "Ratios for the same work: below 1 is in NumaGen's favour. The best peer is the"
                        + " faster of Parallel and G1.";
        List<String> header =
                List.of(
                        "Workload",
                        "Best peer",
                        "Time",
                        "Verdict",
                        "CPU time",
                        "Peak RSS / Parallel's",
                        "Pauses / Parallel's");
        Table table = new Table("NumaGen against its peers", note, header);
        for (Contest contest : Contest.timed(results)) {
            if (!contest.rivalCells().isEmpty()) {
                contest.numaGenCells().forEach(cell -> addRatios(table, contest, cell));
            }
        }
        return table;
    }

    private static void addRatios(Table table, Contest contest, Cell cell) {
        Figure time = contest.againstBestPeer(cell, WALL_SECONDS);
        table.add(
                contest.labelOf(cell),
                contest.bestPeer().map(peer -> peer.configuration().contender()).orElse("none"),
                time.text(Units::ratio),
                Verdict.of(time).toString(),
                contest.againstBestPeer(cell, CPU_SECONDS).text(Units::ratio),
                contest.againstParallel(cell, PEAK_RSS_BYTES).text(Units::ratio),
                contest.againstParallel(cell, PAUSES).text(Units::ratio));
    }

    Table programMeans() {
        String note = "Geometric means over the libraries and DaCapo's benchmarks.";
        List<String> header = List.of("Heap", "Collector", "Time / best peer's", "Note");
        Table table = new Table("Programs against their best peers", note, header);
        Set<String> groups = Set.of(Group.LIBRARIES.toString(), Dacapo.GROUP);
        List<Contest> programs =
                Contest.timed(results).stream()
                        .filter(
                                contest ->
                                        groups.contains(contest.workload().group())
                                                && contest.peer().isPresent())
                        // These repeat a program, for its memory.
                        .filter(contest -> !Role.FOOTPRINT.playedBy(contest.workload()))
                        .toList();
        Contest.byHeap(programs)
                .forEach(
                        (heap, suite) -> {
                            for (Cell cell : suite.getFirst().numaGenCells()) {
                                String name = cell.configuration().contender();
                                SuiteMean mean =
                                        SuiteMean.of(suite, name, Contest::peer, WALL_SECONDS);
                                table.add(
                                        heap.isEmpty() ? "default" : heap,
                                        name,
                                        mean.figure().text(ratio -> Units.ratio(ratio, 3)),
                                        mean.note());
                            }
                        });
        return table;
    }

    Table medianMinors() {
        Table table = new Table("Median minor collection", "", List.of("Workload", "Median"));
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.cells()) {
                if (cell.has(Metric.MEDIAN_MINOR_SECONDS)) {
                    table.add(
                            contest.labelOf(cell),
                            Figure.mean(cell, Metric.MEDIAN_MINOR_SECONDS).text(Units::seconds));
                }
            }
        }
        return table;
    }

    Table localCollections() {
        String note =
                "Bytes escape unless they die in a local heap, so a thread without one counts in"
                        + " full.";
        List<String> header =
                List.of(
                        "Workload",
                        "Bytes that escaped",
                        "Collections per second",
                        "Mean collection",
                        "Share of CPU time");
        Table table = new Table("NumaGen's local collections", note, header);
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.cells()) {
                if (!cell.configuration().numaGen()) {
                    continue;
                }
                Figure rate = Figure.quotient(cell, LOCAL_COLLECTIONS, WALL_SECONDS);
                Figure length = Figure.quotient(cell, LOCAL_COLLECTION_SECONDS, LOCAL_COLLECTIONS);
                Figure cpuShare = Figure.quotient(cell, LOCAL_COLLECTION_SECONDS, CPU_SECONDS);
                table.add(
                        contest.labelOf(cell),
                        Figure.mean(cell, ESCAPED_SHARE).text(Units::percent),
                        rate.text(Units::count),
                        length.text(Units::seconds),
                        cpuShare.text(Units::percent));
            }
        }
        return table;
    }
}
