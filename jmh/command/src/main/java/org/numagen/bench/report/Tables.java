// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.jmh.support.Metric.CPU_SECONDS;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PAUSE_SECONDS;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;

import org.numagen.bench.plan.Role;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables of a report. One that would have no rows is left out. */
record Tables(Results results) {
    List<Table> all() {
        NumaGenTables numaGen = new NumaGenTables(results);
        SweepTables sweeps = new SweepTables(results);
        LoadTables loads = new LoadTables(results);
        List<Table> tables =
                new ArrayList<>(
                        List.of(
                                problems(),
                                loads.highest(),
                                loads.steps(),
                                numaGen.againstPeers()));
        tables.addAll(sweeps.peerJdk());
        tables.addAll(
                List.of(
                        numaGen.programMeans(),
                        sweeps.lockstep(),
                        sweeps.migration(),
                        minimumHeaps(),
                        wallTime(),
                        cpuTime(),
                        collectorCpuTime(),
                        footprint(),
                        pauseRate(),
                        meanPause(),
                        meanYoungPause(),
                        numaGen.localCollections(),
                        numaGen.medianMinors(),
                        latency(),
                        sweeps.speedup(),
                        sweeps.variation()));
        return tables.stream().filter(table -> !table.rows().isEmpty()).toList();
    }

    private Table problems() {
        List<String> header = List.of("Workload", "Collector", "Outcome", "First cause");
        Table table = new Table("Runs without a result", "", header);
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.cells()) {
                Optional<Run> first =
                        cell.runs().stream().filter(run -> run.outcome() != Outcome.OK).findFirst();
                if (first.isPresent()) {
                    table.add(
                            contest.label(),
                            cell.configuration().contender(),
                            cell.problem().orElseThrow(),
                            first.get().detail());
                }
            }
        }
        return table;
    }

    private Table minimumHeaps() {
        Table table = new Table("Minimum heap under G1", "", List.of("Workload", "Minimum"));
        for (Contest contest : Contest.all(results)) {
            contest.cells().stream()
                    .filter(cell -> cell.has(Metric.MINIMUM_HEAP_BYTES))
                    .limit(1)
                    .forEach(
                            cell ->
                                    table.add(
                                            contest.label(),
                                            (long) cell.values(Metric.MINIMUM_HEAP_BYTES)[0]
                                                            / (1 << 20)
                                                    + " MB"));
        }
        return table;
    }

    private Table wallTime() {
        return byCollector(
                "Wall time",
                perOperation(),
                Contest.timed(results),
                cell -> Figure.mean(cell, WALL_SECONDS),
                Units::seconds);
    }

    private Table cpuTime() {
        return byCollector(
                "CPU time",
                perOperation(),
                Contest.all(results),
                cell -> Figure.mean(cell, CPU_SECONDS),
                Units::seconds);
    }

    private Table collectorCpuTime() {
        String note =
                perOperation()
                        + " The workers of ZGC and Shenandoah count as beside pauses throughout."
                        + " Barriers are in no column.";
        List<String> header =
                List.of(
                        "Workload",
                        "Collector",
                        "In pauses",
                        "Beside pauses",
                        "Local collections",
                        "In all");
        Table table = new Table("The collector's CPU time", note, header);
        for (Contest contest : Contest.all(results)) {
            for (Cell cell : contest.cells()) {
                if (cell.has(Metric.PAUSE_CPU_SECONDS)) {
                    table.add(
                            contest.label(),
                            cell.configuration().contender(),
                            Figure.mean(cell, Metric.PAUSE_CPU_SECONDS).text(Units::seconds),
                            Figure.mean(cell, Metric.CONCURRENT_CPU_SECONDS).text(Units::seconds),
                            cell.has(Metric.LOCAL_COLLECTION_SECONDS)
                                    ? Figure.mean(cell, Metric.LOCAL_COLLECTION_SECONDS)
                                            .text(Units::seconds)
                                    : "none",
                            Units.seconds(
                                    Estimate.mean(
                                            cell.runs().stream()
                                                    .mapToDouble(Tables::collectorSeconds)
                                                    .toArray())));
                }
            }
        }
        return table;
    }

    private static double collectorSeconds(Run run) {
        return Stream.of(
                        Metric.PAUSE_CPU_SECONDS,
                        Metric.CONCURRENT_CPU_SECONDS,
                        Metric.LOCAL_COLLECTION_SECONDS)
                .mapToDouble(metric -> run.metrics().getOrDefault(metric.key(), 0.0))
                .sum();
    }

    private String perOperation() {
        return switch (results.kind()) {
            case BENCHMARKS -> "Per operation, over all threads.";
            case PROGRAM -> "Per run.";
            case DACAPO -> "Per iteration.";
        };
    }

    private Table footprint() {
        return byCollector(
                "Peak RSS",
                "Over the life of the VM.",
                Contest.withFootprint(results),
                cell -> Figure.mean(cell, PEAK_RSS_BYTES),
                Units::megabytes);
    }

    private Table pauseRate() {
        return byCollector(
                "Pauses per second",
                "Pauses stop all threads. Local collections are not among them.",
                Contest.all(results),
                cell -> Figure.quotient(cell, PAUSES, WALL_SECONDS),
                Units::count);
    }

    /** The collectors' beans count whole milliseconds, so ZGC's pauses can add up to zero. */
    private Table meanPause() {
        return byCollector(
                "Mean pause",
                "",
                Contest.all(results),
                cell -> Figure.quotient(cell, PAUSE_SECONDS, PAUSES),
                seconds -> seconds.value() == 0 ? "under 1 ms" : Units.seconds(seconds));
    }

    private Table meanYoungPause() {
        return byCollector(
                "Mean young pause",
                "",
                Contest.all(results).stream()
                        .filter(contest -> Role.YOUNG_PAUSE.playedBy(contest.workload()))
                        .toList(),
                cell -> Figure.quotient(cell, Metric.YOUNG_PAUSE_SECONDS, Metric.YOUNG_PAUSES),
                Units::seconds);
    }

    private Table byCollector(
            String title,
            String note,
            List<Contest> contests,
            Function<Cell, Figure> figure,
            Function<Estimate, String> format) {
        List<String> contenders = Contest.contenders(results);
        Table table = new Table(title, note, Table.row("Workload", contenders.stream()));
        for (Contest contest : contests) {
            table.add(
                    contest.label(),
                    contenders.stream().map(each -> contest.figure(each, figure).text(format)));
        }
        return table;
    }

    private Table latency() {
        List<String> header = new ArrayList<>(List.of("Workload", "Collector"));
        header.addAll(Charts.percentileNames());
        Table table = new Table("Request latency", "Each is the mean over the runs.", header);
        for (Contest contest : Contest.all(results)) {
            if (contest.hasLatency()) {
                contest.cells().forEach(cell -> table.rows().add(latencyRow(contest, cell)));
            }
        }
        return table;
    }

    private static List<String> latencyRow(Contest contest, Cell cell) {
        String label = contest.label();
        if (cell.has(Metric.OFFERED_RATE)) {
            label += " at " + Units.fixed(cell.values(Metric.OFFERED_RATE)[0], 0) + "/s";
        }
        List<String> row = new ArrayList<>(List.of(label, cell.configuration().contender()));
        for (Metric percentile : Metric.LATENCIES.values()) {
            row.add(Figure.mean(cell, percentile).text(Units::seconds));
        }
        return row;
    }
}
