// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What stands in a table's cell or at a chart's point: an estimate, or else why there is none. */
record Figure(Estimate estimate, String problem) {
    private static final Figure NOT_MEASURED = missing("not measured");

    static Figure missing(String problem) {
        return new Figure(null, problem);
    }

    static Figure mean(Cell cell, Metric metric) {
        return absence(cell, metric)
                .orElseGet(() -> new Figure(Estimate.mean(cell.values(metric)), null));
    }

    /** Operations per second. */
    static Figure rate(Cell cell) {
        return absence(cell, Metric.WALL_SECONDS)
                .orElseGet(
                        () ->
                                new Figure(
                                        Estimate.mean(
                                                DoubleStream.of(cell.values(Metric.WALL_SECONDS))
                                                        .map(time -> 1 / time)
                                                        .toArray()),
                                        null));
    }

    /** The mean of one metric divided by another, run by run. */
    static Figure quotient(Cell cell, Metric dividend, Metric divisor) {
        Optional<Figure> absence = absence(cell, dividend).or(() -> absence(cell, divisor));
        if (absence.isPresent()) {
            return absence.get();
        }
        double[] quotients =
                cell.runs().stream()
                        .filter(run -> run.get(divisor) > 0)
                        .mapToDouble(run -> run.get(dividend) / run.get(divisor))
                        .toArray();
        return quotients.length == 0 ? missing("none") : new Figure(Estimate.mean(quotients), null);
    }

    static Figure ratio(Cell numerator, Cell denominator, Metric metric) {
        Optional<Figure> absence = absence(numerator, denominator, metric);
        if (absence.isPresent()) {
            return absence.get();
        }
        double[] above = numerator.values(metric);
        double[] below = denominator.values(metric);
        if (positive(above, below)) {
            return new Figure(Estimate.ratio(above, below), null);
        }
        // A zero has no logarithm, which leaves the ratio of the means, without an interval.
        double ratio = Estimate.mean(above).value() / Estimate.mean(below).value();
        return Double.isFinite(ratio)
                ? new Figure(new Estimate(ratio, Double.NaN, Double.NaN), null)
                : missing(denominator.configuration().contender() + " had none");
    }

    private static boolean positive(double[] above, double[] below) {
        return Stream.of(above, below)
                .flatMapToDouble(DoubleStream::of)
                .allMatch(value -> value > 0);
    }

    private static Optional<Figure> absence(Cell numerator, Cell denominator, Metric metric) {
        return absence(numerator, metric)
                .or(() -> absence(denominator, metric).map(each -> each.of(denominator)));
    }

    private static Optional<Figure> absence(Cell cell, Metric metric) {
        return cell.problem()
                .map(Figure::missing)
                .or(() -> cell.has(metric) ? Optional.empty() : Optional.of(NOT_MEASURED));
    }

    private Figure of(Cell cell) {
        return missing(cell.configuration().contender() + ": " + problem);
    }

    String text(Function<Estimate, String> format) {
        return estimate == null ? problem : format.apply(estimate);
    }
}
