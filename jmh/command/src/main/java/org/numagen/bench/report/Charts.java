// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.report.Chart.Point;
import org.numagen.bench.report.Chart.Series;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.jmh.support.Metric;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts of a report. One that would have nothing to show is left out. */
record Charts(Results results) {
    List<Chart> all() {
        return Stream.of(Stream.of(ratios(), footprint()), speedups(), latencies())
                .flatMap(charts -> charts)
                .filter(
                        chart ->
                                !chart.series().isEmpty()
                                        && !chart.series().getFirst().points().isEmpty())
                .toList();
    }

    static List<String> percentileNames() {
        return Metric.LATENCIES.keySet().stream()
                .map(
                        percentile ->
                                percentile == 100
                                        ? "max"
                                        : "p"
                                                + BigDecimal.valueOf(percentile)
                                                        .stripTrailingZeros()
                                                        .toPlainString())
                .toList();
    }

    private Chart ratios() {
        List<Contest> contests =
                Contest.timed(results).stream()
                        .filter(contest -> !contest.stockCells().isEmpty())
                        .toList();
        List<Series> series =
                results.cells()
                        .map(Cell::configuration)
                        .filter(Configuration::numaGen)
                        .map(Configuration::contender)
                        .distinct()
                        .map(
                                contender ->
                                        series(
                                                contender,
                                                contests,
                                                1,
                                                contest ->
                                                        contest.figure(
                                                                contender,
                                                                cell ->
                                                                        contest.againstBestPeer(
                                                                                cell,
                                                                                Metric
                                                                                        .WALL_SECONDS))))
                        .toList();
        return new Chart(
                Chart.Kind.RATIO,
                "Time against the best peer",
                "NumaGen's time / best peer's time (left of 1 is faster)",
                labels(contests),
                series);
    }

    private Chart footprint() {
        List<Contest> contests = Contest.all(results);
        List<Series> series =
                Contest.contenders(results).stream()
                        .map(
                                contender ->
                                        series(
                                                contender,
                                                contests,
                                                1.0 / (1 << 20),
                                                contest ->
                                                        contest.figure(
                                                                contender,
                                                                cell ->
                                                                        Figure.mean(
                                                                                cell,
                                                                                Metric
                                                                                        .PEAK_RSS_BYTES))))
                        .toList();
        return new Chart(
                Chart.Kind.FOOTPRINT, "Footprint", "Peak RSS (MB)", labels(contests), series);
    }

    /** As in the paper: a chart per policy, a line per workload. */
    private Stream<Chart> speedups() {
        Map<String, List<Speedup>> curves =
                Speedup.all(results).stream()
                        .collect(
                                Collectors.groupingBy(
                                        Speedup::curve, LinkedHashMap::new, Collectors.toList()));
        return Contest.contenders(results).stream()
                .map(
                        contender -> {
                            List<Series> series = new ArrayList<>();
                            curves.forEach(
                                    (name, speedups) ->
                                            series.add(
                                                    new Series(
                                                            name,
                                                            speedups.stream()
                                                                    .map(
                                                                            each ->
                                                                                    Point.of(
                                                                                            each
                                                                                                    .threads(),
                                                                                            each.of(
                                                                                                    contender),
                                                                                            1))
                                                                    .toList())));
                            return new Chart(
                                    Chart.Kind.SPEEDUP,
                                    "Speedup: " + contender,
                                    "Speedup over one thread",
                                    List.of(),
                                    series);
                        });
    }

    private Stream<Chart> latencies() {
        List<Metric> percentiles = List.copyOf(Metric.LATENCIES.values());
        return Contest.all(results).stream()
                .filter(Contest::hasLatency)
                .map(
                        contest -> {
                            List<Series> series =
                                    contest.cells().stream()
                                            .map(
                                                    cell ->
                                                            series(
                                                                    cell.configuration()
                                                                            .contender(),
                                                                    percentiles,
                                                                    1e3,
                                                                    metric ->
                                                                            Figure.mean(
                                                                                    cell, metric)))
                                            .toList();
                            return new Chart(
                                    Chart.Kind.LATENCY,
                                    "Latency: " + contest.label(),
                                    "Latency (ms)",
                                    percentileNames(),
                                    series);
                        });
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
