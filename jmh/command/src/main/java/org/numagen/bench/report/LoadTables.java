// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Step;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The tables about runs that offered a series of loads. */
record LoadTables(Results results) {
    /** The limit on p99.9, once a run has recorded it. */
    static Optional<Double> limitSeconds(Results results) {
        return results.runs()
                .map(run -> run.metrics().get(Metric.LATENCY_LIMIT.key()))
                .filter(Objects::nonNull)
                .findFirst();
    }

    Table highest() {
        String limit = limitSeconds(results).map(LoadTables::time).orElse("the limit");
        String note =
                "In requests per second. At the peak, no thread waits for a request. The tables"
                        + " without a column for the load are about the peak.";
        List<String> header =
                List.of(
                        "Store",
                        "Collector",
                        "Highest load",
                        "Against the best rival",
                        "Peak",
                        "Live data");
        Table table = new Table("Highest load with a p99.9 within " + limit, note, header);
        for (Contest contest : Contest.underLoads(results)) {
            for (Cell cell : contest.cells()) {
                table.add(
                        contest.label(),
                        cell.configuration().contender(),
                        Figure.mean(cell, Metric.HIGHEST_RATE)
                                .text(rate -> rate.value() == 0 ? "none" : Units.count(rate)),
                        cell.configuration().underTest() ? againstBestRival(contest, cell) : "",
                        Figure.rate(cell).text(Units::count),
                        Figure.mean(cell, Metric.LIVE_BYTES).text(Units::megabytes));
            }
        }
        return table;
    }

    private static String againstBestRival(Contest contest, Cell cell) {
        return contest.rivalCells().stream()
                .filter(rival -> meanHighest(rival) > 0)
                .max(Comparator.comparingDouble(LoadTables::meanHighest))
                .map(
                        best ->
                                Figure.ratio(cell, best, Metric.HIGHEST_RATE).text(Units::ratio)
                                        + " against "
                                        + best.configuration().contender())
                .orElse("no rival has one");
    }

    private static double meanHighest(Cell cell) {
        Estimate mean = Figure.mean(cell, Metric.HIGHEST_RATE).estimate();
        return mean == null ? 0 : mean.value();
    }

    Table steps() {
        String note =
                "Every safepoint counts as a pause, with the time to reach it. CPU times are the"
                        + " collector's for each request, with local collections among those beside"
                        + " pauses.";
        List<String> header =
                List.of(
                        "Store",
                        "Collector",
                        "Load",
                        "p99.9",
                        "Lasted",
                        "Full pauses",
                        "Longest pause",
                        "p99 pause",
                        "CPU in pauses",
                        "CPU beside");
        Table table = new Table("Latency against load", note, header);
        for (Contest contest : Contest.underLoads(results)) {
            for (Cell cell : contest.cells()) {
                for (int run = 0; run < cell.runs().size(); run++) {
                    String name =
                            cell.configuration().contender()
                                    + (cell.runs().size() > 1 ? ", run " + (run + 1) : "");
                    cell.runs()
                            .get(run)
                            .stepsByLoad()
                            .forEach(step -> addRow(table, contest.label(), name, step));
                }
            }
        }
        return table;
    }

    private static void addRow(Table table, String store, String collector, Step step) {
        table.add(
                store,
                collector,
                Units.fixed(step.get(Metric.OFFERED_RATE), 0),
                time(step.get(Metric.LATENCY_P999)),
                time(step.get(Metric.WALL_SECONDS) * step.get(Metric.OPERATIONS)),
                Units.fixed(step.get(Metric.FULL_PAUSES), 0),
                time(step.get(Metric.PAUSE_MAX)),
                time(step.get(Metric.PAUSE_P99)),
                time(step.get(Metric.PAUSE_CPU_SECONDS)),
                time(
                        step.get(Metric.CONCURRENT_CPU_SECONDS)
                                + step.get(Metric.LOCAL_COLLECTION_SECONDS)));
    }

    private static String time(double seconds) {
        return Units.seconds(new Estimate(seconds, Double.NaN, Double.NaN));
    }
}
