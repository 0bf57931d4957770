// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.plan.Collector;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;
import org.numagen.bench.stats.Variation;
import org.numagen.jmh.support.Metric;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The tables that look across a workload's settings. */
record SweepTables(Results results) {
    private static final String HOW_TO_READ = "Below 1, the column's collector is faster.";

    Table speedup() {
        List<String> contenders = Contest.contenders(results);
        String note = "Over the same collector and policy on one thread.";
        Table table = new Table("Speedup", note, Table.row("Workload", contenders.stream()));
        for (Speedup speedup : Speedup.all(results)) {
            if (speedup.threads() > 1) {
                table.add(
                        speedup.contest().label(),
                        contenders.stream().map(each -> speedup.of(each).text(Units::ratio)));
            }
        }
        return table;
    }

    /** For the workloads that have a control, which shows how far any ratio can be trusted. */
    Table lockstep() {
        String note = controlNote("The control", "Parallel");
        return against(
                "Parallel", Configuration.CONTROL, "Time against Parallel, in lockstep", note);
    }

    /** One for each contender from the peer JDK. */
    List<Table> peerJdk() {
        List<Configuration> all =
                results.cells().map(Cell::configuration).filter(Configuration::onPeerJdk).toList();
        String control =
                all.stream().anyMatch(Configuration::control)
                        ? " " + controlNote(Configuration.PEER_CONTROL, all.getFirst().collector())
                        : "";
        return all.stream()
                .filter(each -> !each.control())
                .map(Configuration::contender)
                .distinct()
                .map(base -> against(base, base, "Time against " + base, HOW_TO_READ + control))
                .toList();
    }

    private static String controlNote(String control, String original) {
        return "%s is %s again. Its mean should be within 2%% of 1; if not, add forks."
                .formatted(control, original);
    }

    Table migration() {
        String base = Collector.NUMAGEN_STATIC.toString();
        String note = "That is NumaGen without migration. " + HOW_TO_READ;
        return against(base, base, "Time against " + base, note);
    }

    /** Has a row for each workload that the required contender runs. */
    private Table against(String base, String required, String title, String note) {
        List<Contest> contests =
                Contest.timed(results).stream()
                        .filter(contest -> contest.cell(required).isPresent())
                        .toList();
        List<String> contenders =
                contests.stream()
                        .flatMap(contest -> contest.cells().stream())
                        .map(cell -> cell.configuration().contender())
                        .filter(name -> !name.equals(base))
                        .distinct()
                        .toList();
        Table table = new Table(title, note, Table.row("Workload", contenders.stream()));
        contests.forEach(
                contest -> addRatios(table, contest.label(), base, contenders, List.of(contest)));
        Contest.byHeap(contests)
                .forEach(
                        (heap, suite) ->
                                addRatios(
                                        table,
                                        "Geometric mean" + (heap.isEmpty() ? "" : ", " + heap),
                                        base,
                                        contenders,
                                        suite));
        return table;
    }

    private static void addRatios(
            Table table,
            String label,
            String base,
            List<String> contenders,
            List<Contest> contests) {
        table.add(
                label,
                contenders.stream()
                        .map(
                                each ->
                                        SuiteMean.of(
                                                contests,
                                                each,
                                                contest -> contest.cell(base),
                                                Metric.WALL_SECONDS))
                        .map(mean -> mean.figure().text(ratio -> Units.ratio(ratio, 3))));
    }

    Table variation() {
        String note = "Each factor's share of the sum of squares of the logarithm of wall time.";
        List<String> header = Table.row("Workload", Variation.SOURCES.stream());
        Table table = new Table("Variation explained", note, header);
        for (Workload workload : results.workloads()) {
            List<Cell> cells =
                    workload.cells().stream()
                            .filter(cell -> !cell.configuration().control())
                            .toList();
            if (!workload.paced() && workload.roundsBegun() > 0 && Variation.factorial(cells)) {
                table.add(workload.name(), shares(cells));
            }
        }
        return table;
    }

    private static Stream<String> shares(List<Cell> cells) {
        if (!cells.stream().allMatch(Cell::sound)) {
            return Variation.SOURCES.stream().map(_ -> "incomplete");
        }
        return DoubleStream.of(Variation.shares(cells))
                .mapToObj(share -> Units.fixed(100 * share, 1) + "%");
    }
}
