// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.stats;

import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.jmh.support.Metric;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Allocates the variation in a workload's time to the factors of its grid, by sums of squares. It
 * takes logarithms, because the factors multiply a time rather than add to it.
 */
public final class Variation {
    /** The sources, in the order of {@link #shares}. */
    public static final List<String> SOURCES =
            List.of("Collector", "Placement", "Threads", "Heap", "Interactions", "Noise");

    private final List<Cell> cells;
    private final int rounds;

    private Variation(List<Cell> cells) {
        this.cells = cells;
        // Only complete rounds, which keeps the design balanced.
        this.rounds = cells.stream().mapToInt(cell -> cell.runs().size()).min().orElseThrow();
    }

    /** Whether at least two factors have several levels. */
    public static boolean factorial(List<Cell> cells) {
        Stream<Function<Configuration, Object>> factors =
                Stream.of(
                        Configuration::collector,
                        Configuration::placement,
                        Configuration::threads,
                        Configuration::heap);
        return factors.filter(factor -> levels(cells, factor) > 1).count() > 1;
    }

    private static long levels(List<Cell> cells, Function<Configuration, Object> factor) {
        return cells.stream()
                .map(Cell::configuration)
                .map(factor)
                .filter(Objects::nonNull)
                .distinct()
                .count();
    }

    /** Shares that add up to one, or to zero if nothing varies. All cells must be sound. */
    public static double[] shares(List<Cell> cells) {
        Variation variation = new Variation(cells);
        double collector = variation.between(Configuration::collector);
        // Only NumaGen has placements, so they are nested within the collector.
        double placement = variation.between(Configuration::contender) - collector;
        double threads = variation.between(Configuration::threads);
        double heap = variation.between(Configuration::heap);
        double explained = variation.between(configuration -> configuration);
        double total = variation.statistics(cells).getSecondMoment();
        return DoubleStream.of(
                        collector,
                        placement,
                        threads,
                        heap,
                        explained - collector - placement - threads - heap,
                        total - explained)
                .map(squares -> total == 0 ? 0 : Math.max(0, squares / total))
                .toArray();
    }

    /** The sum of squares between the levels of a factor. */
    private double between(Function<Configuration, Object> factor) {
        double grandMean = statistics(cells).getMean();
        return cells.stream()
                .collect(
                        Collectors.groupingBy(
                                cell -> Optional.ofNullable(factor.apply(cell.configuration()))))
                .values()
                .stream()
                .map(this::statistics)
                .mapToDouble(level -> level.getN() * Math.pow(level.getMean() - grandMean, 2))
                .sum();
    }

    private SummaryStatistics statistics(List<Cell> some) {
        SummaryStatistics statistics = new SummaryStatistics();
        some.forEach(
                cell ->
                        DoubleStream.of(cell.values(Metric.WALL_SECONDS))
                                .limit(rounds)
                                .map(Math::log)
                                .forEach(statistics::addValue));
        return statistics;
    }
}
