// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.report.Chart.Point;
import org.numagen.bench.report.Chart.Series;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The charts of a report. One that would have nothing to show is left out. */
record Charts(Results results) {
    List<Chart> all() {
        List<Chart> charts = new ArrayList<>(List.of(ratios(), footprint()));
        charts.add(heapSweep("Time", Metric.WALL_SECONDS));
        charts.add(heapSweep("CPU time", Metric.CPU_SECONDS));
        Contest.contenders(results).forEach(contender -> charts.add(speedup(contender)));
        Contest.all(results).stream()
                .filter(Contest::hasLatency)
                .forEach(contest -> charts.add(latency(contest)));
        charts.removeIf(chart -> chart.series().stream().allMatch(each -> each.points().isEmpty()));
        return charts;
    }

    static List<String> percentileNames() {
        return Metric.LATENCIES.keySet().stream()
                .map(rank -> rank == 100 ? "max" : "p" + rank.toString().replaceFirst("\\.0$", ""))
                .toList();
    }

    private Chart ratios() {
        List<Contest> contests = new ArrayList<>(Contest.timed(results));
        contests.removeIf(contest -> contest.rivalCells().isEmpty());
        List<Series> series =
                results.cells()
                        .map(Cell::configuration)
                        .filter(Configuration::underTest)
                        .map(Configuration::contender)
                        .distinct()
                        .map(name -> series(name, contests, 1, contest -> timeRatio(contest, name)))
                        .toList();
        return new Chart(
                Chart.Kind.RATIO,
                "Time against the best peer",
                "NumaGen's time / best peer's time (left of 1 is faster)",
                labels(contests),
                series);
    }

    private static Figure timeRatio(Contest contest, String contender) {
        return contest.figure(
                contender, cell -> contest.againstBestPeer(cell, Metric.WALL_SECONDS));
    }

    private Chart footprint() {
        List<Contest> contests = Contest.withFootprint(results);
        List<Series> series = new ArrayList<>();
        Function<Cell, Figure> rss = cell -> Figure.mean(cell, Metric.PEAK_RSS_BYTES);
        for (String name : Contest.contenders(results)) {
            series.add(series(name, contests, 1.0 / (1 << 20), each -> each.figure(name, rss)));
        }
        return new Chart(
                Chart.Kind.FOOTPRINT, "Footprint", "Peak RSS (MB)", labels(contests), series);
    }

    /** Over the workloads that ran in more than one heap. */
    private Chart heapSweep(String name, Metric metric) {
        List<Contest> swept = new ArrayList<>(Contest.timed(results));
        swept.removeIf(
                contest ->
                        contest.workload().cells().stream()
                                .allMatch(
                                        cell ->
                                                cell.configuration()
                                                        .heap()
                                                        .equals(contest.setting().heap())));
        Map<String, List<Contest>> byHeap = Contest.byHeap(swept);
        List<Series> series = new ArrayList<>();
        for (String contender :
                swept.stream()
                        .flatMap(contest -> contest.cells().stream())
                        .map(cell -> cell.configuration().contender())
                        .distinct()
                        .toList()) {
            series.add(
                    series(
                            contender,
                            List.copyOf(byHeap.values()),
                            1,
                            suite ->
                                    SuiteMean.of(suite, contender, Contest::bestPeer, metric)
                                            .figure()));
        }
        return new Chart(
                Chart.Kind.HEAP,
                name + " against heap size",
                name + " / best peer's, geometric mean",
                List.copyOf(byHeap.keySet()),
                series);
    }

    /** As in the paper: a chart per policy, a line per workload. */
    private Chart speedup(String contender) {
        Map<String, Series> curves = new LinkedHashMap<>();
        for (Speedup speedup : Speedup.all(results)) {
            Series curve =
                    curves.computeIfAbsent(
                            speedup.curve(), name -> new Series(name, new ArrayList<>()));
            curve.points().add(Point.of(speedup.threads(), speedup.of(contender), 1));
        }
        return new Chart(
                Chart.Kind.SPEEDUP,
                "Speedup: " + contender,
                "Speedup over one thread",
                List.of(),
                List.copyOf(curves.values()));
    }

    private static Chart latency(Contest contest) {
        List<Metric> percentiles = List.copyOf(Metric.LATENCIES.values());
        List<Series> series = new ArrayList<>();
        for (Cell cell : contest.cells()) {
            String name = cell.configuration().contender();
            series.add(series(name, percentiles, 1e3, metric -> Figure.mean(cell, metric)));
        }
        return new Chart(
                Chart.Kind.LATENCY,
                "Latency: " + contest.label(),
                "Latency (ms)",
                percentileNames(),
                series);
    }

    private static <T> Series series(
            String name, List<T> positions, double factor, Function<T, Figure> figure) {
        return new Series(
                name,
                IntStream.range(0, positions.size())
                        .mapToObj(i -> Point.of(i, figure.apply(positions.get(i)), factor))
                        .toList());
    }

    private static List<String> labels(List<Contest> contests) {
        return contests.stream().map(Contest::label).toList();
    }
}
