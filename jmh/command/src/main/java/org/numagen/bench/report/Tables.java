// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.jmh.support.Metric.CPU_SECONDS;
import static org.numagen.jmh.support.Metric.ESCAPED_SHARE;
import static org.numagen.jmh.support.Metric.LOCAL_COLLECTIONS;
import static org.numagen.jmh.support.Metric.LOCAL_COLLECTION_SECONDS;
import static org.numagen.jmh.support.Metric.OFFERED_RATE;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PAUSE_SECONDS;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;
import org.numagen.bench.stats.Estimate;
import org.numagen.bench.stats.Variation;
import org.numagen.jmh.support.Metric;

import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The tables of a report. One that would have no rows is left out. */
record Tables(Results results) {
    List<Table> all() {
        List<Contest> all = Contest.all(results);
        List<Contest> timed = Contest.timed(results);
        String per =
                switch (results.kind()) {
                    case BENCHMARKS -> "Per operation, over all threads.";
                    case PROGRAM -> "Per run.";
                    case DACAPO ->
                            "Per iteration. Wall time is that of the last; the other figures"
                                + " include the warm-up.";
                };
        return Stream.of(
                        problems(),
                        againstPeers(),
                        byCollector(
                                "Wall time",
                                per,
                                timed,
                                cell -> Figure.mean(cell, WALL_SECONDS),
                                Units::seconds),
                        byCollector(
                                "CPU time",
                                per,
                                all,
                                cell -> Figure.mean(cell, CPU_SECONDS),
                                Units::seconds),
                        byCollector(
                                "Peak RSS",
                                "Over the life of the VM.",
                                all,
                                cell -> Figure.mean(cell, PEAK_RSS_BYTES),
                                Units::megabytes),
                        byCollector(
                                "Pauses per second",
                                "Pauses stop all threads. Local collections are not among them.",
                                all,
                                cell -> Figure.quotient(cell, PAUSES, WALL_SECONDS),
                                Units::count),
                        byCollector(
                                "Mean pause",
                                "",
                                all,
                                cell -> Figure.quotient(cell, PAUSE_SECONDS, PAUSES),
                                Tables::meanPause),
                        localCollections(),
                        latency(),
                        speedup(),
                        variation())
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    /** The collectors' beans count whole milliseconds, so ZGC's pauses can add up to zero. */
    private static String meanPause(Estimate seconds) {
        return seconds.value() == 0 ? "under 1 ms" : Units.seconds(seconds);
    }

    private Table problems() {
        Table table =
                new Table(
                        "Runs without a result",
                        "",
                        List.of("Workload", "Collector", "Outcome", "First cause"));
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.cells()) {
                cell.runs().stream()
                        .filter(run -> run.outcome() != Outcome.OK)
                        .findFirst()
                        .ifPresent(
                                run ->
                                        table.add(
                                                contest.label(),
                                                Stream.of(
                                                        cell.configuration().contender(),
                                                        cell.problem().orElseThrow(),
                                                        run.detail())));
            }
        }
        return table;
    }

    private Table againstPeers() {
        Table table =
                new Table(
                        "NumaGen against its peers",
                        "Ratios for the same work: below 1 is in NumaGen's favour. The best peer is"
                            + " the faster of Parallel and G1.",
                        List.of(
                                "Workload",
                                "Best peer",
                                "Time",
                                "Verdict",
                                "CPU time",
                                "Peak RSS / Parallel's",
                                "Pauses / Parallel's"));
        for (Contest contest : Contest.timed(results)) {
            for (Cell cell :
                    contest.stockCells().isEmpty() ? List.<Cell>of() : contest.numaGenCells()) {
                Figure time = contest.againstBestPeer(cell, WALL_SECONDS);
                table.add(
                        contest.labelOf(cell),
                        Stream.of(
                                contest.bestPeer()
                                        .map(peer -> peer.configuration().contender())
                                        .orElse("none"),
                                time.text(Units::ratio),
                                Verdict.of(time).toString(),
                                contest.againstBestPeer(cell, CPU_SECONDS).text(Units::ratio),
                                contest.figure(
                                                "Parallel",
                                                parallel ->
                                                        Figure.ratio(
                                                                cell, parallel, PEAK_RSS_BYTES))
                                        .text(Units::ratio),
                                contest.figure(
                                                "Parallel",
                                                parallel -> Figure.ratio(cell, parallel, PAUSES))
                                        .text(Units::ratio)));
            }
        }
        return table;
    }

    private Table byCollector(
            String title,
            String note,
            List<Contest> contests,
            Function<Cell, Figure> figure,
            Function<Estimate, String> format) {
        List<String> contenders = Contest.contenders(results);
        Table table = new Table(title, note, Table.row("Workload", contenders.stream()));
        contests.forEach(
                contest ->
                        table.add(
                                contest.label(),
                                contenders.stream()
                                        .map(each -> contest.figure(each, figure).text(format))));
        return table;
    }

    private Table localCollections() {
        Table table =
                new Table(
                        "NumaGen's local collections",
                        "Bytes escape unless they die in a local heap, so a thread without one"
                            + " counts in full.",
                        List.of(
                                "Workload",
                                "Bytes that escaped",
                                "Collections per second",
                                "Mean collection",
                                "Share of CPU time"));
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.numaGenCells()) {
                table.add(
                        contest.labelOf(cell),
                        Stream.of(
                                Figure.mean(cell, ESCAPED_SHARE).text(Units::percent),
                                Figure.quotient(cell, LOCAL_COLLECTIONS, WALL_SECONDS)
                                        .text(Units::count),
                                Figure.quotient(cell, LOCAL_COLLECTION_SECONDS, LOCAL_COLLECTIONS)
                                        .text(Units::seconds),
                                Figure.quotient(cell, LOCAL_COLLECTION_SECONDS, CPU_SECONDS)
                                        .text(Units::percent)));
            }
        }
        return table;
    }

    private Table latency() {
        Table table =
                new Table(
                        "Request latency",
                        "Each percentile is the mean of the runs' own.",
                        Table.row(
                                "Workload",
                                Stream.concat(
                                        Stream.of("Collector"),
                                        Charts.percentileNames().stream())));
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.hasLatency() ? contest.cells() : List.<Cell>of()) {
                String rate =
                        cell.has(OFFERED_RATE)
                                ? " at " + Units.fixed(cell.values(OFFERED_RATE)[0], 0) + "/s"
                                : "";
                table.add(
                        contest.label() + rate,
                        Stream.concat(
                                Stream.of(cell.configuration().contender()),
                                Metric.LATENCIES.values().stream()
                                        .map(
                                                metric ->
                                                        Figure.mean(cell, metric)
                                                                .text(Units::seconds))));
            }
        }
        return table;
    }

    private Table speedup() {
        List<Speedup> speedups = Speedup.all(results);
        List<String> contenders = Contest.contenders(results);
        Table table =
                new Table(
                        "Speedup",
                        "Over the same collector and policy on one thread.",
                        Table.row("Workload", contenders.stream()));
        speedups.stream()
                .filter(speedup -> speedup.threads() > 1)
                .forEach(
                        speedup ->
                                table.add(
                                        speedup.contest().label(),
                                        contenders.stream()
                                                .map(each -> speedup.of(each).text(Units::ratio))));
        return table;
    }

    private Table variation() {
        Table table =
                new Table(
                        "Variation explained",
                        "Each factor's share of the sum of squares of the logarithm of wall time.",
                        Table.row("Workload", Variation.SOURCES.stream()));
        for (Workload workload : results.workloads()) {
            if (!workload.paced() && Variation.factorial(workload.cells())) {
                table.add(
                        workload.name(),
                        workload.cells().stream().allMatch(Cell::sound)
                                ? DoubleStream.of(Variation.shares(workload.cells()))
                                        .mapToObj(share -> Units.fixed(100 * share, 1) + "%")
                                : Variation.SOURCES.stream().map(_ -> "incomplete"));
            }
        }
        return table;
    }
}
