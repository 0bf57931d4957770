// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a ratio of times allows one to say. A difference counts only if its interval excludes 1. */
enum Verdict {
    FASTER,
    SLOWER,
    NO_MEASURABLE_DIFFERENCE,
    NO_VERDICT;

    static Verdict of(Figure timeRatio) {
        Estimate ratio = timeRatio.estimate();
        if (ratio == null || !ratio.hasInterval()) {
            return NO_VERDICT;
        }
        if (ratio.high() < 1) {
            return FASTER;
        }
        return ratio.low() > 1 ? SLOWER : NO_MEASURABLE_DIFFERENCE;
    }

    /** The conclusion about a user's program: a line per rival, and last the verdict. */
    static List<String> sentences(Results results) {
        List<String> lines = new ArrayList<>();
        if (results.kind() == Results.Kind.PROGRAM) {
            for (Contest contest : Contest.all(results)) {
                contest.numaGenCells().forEach(cell -> lines.addAll(sentences(contest, cell)));
            }
        }
        return lines;
    }

    private static List<String> sentences(Contest contest, Cell cell) {
        String name = cell.configuration().description();
        if (!cell.sound()) {
            return List.of("Verdict: none. " + name + ": " + cell.problem().orElseThrow() + ".");
        }
        if (contest.bestPeer().isEmpty()) {
            return List.of("Verdict: none. No other collector has figures.");
        }
        List<String> lines = new ArrayList<>();
        contest.rivalCells().forEach(other -> lines.add(comparison(cell, other)));
        Cell peer = contest.bestPeer().get();
        Figure time = Figure.ratio(cell, peer, Metric.WALL_SECONDS);
        String verdict = of(time).sentence(name, peer.configuration().contender(), time.estimate());
        lines.add("Verdict: " + verdict);
        return lines;
    }

    private static String comparison(Cell cell, Cell other) {
        String otherName = other.configuration().contender();
        if (!other.sound()) {
            return otherName + ": " + other.problem().orElseThrow() + ".";
        }
        Figure time = Figure.ratio(cell, other, Metric.WALL_SECONDS);
        return "%s against %s: %s. Time %s, CPU time %s, peak RSS %s."
                .formatted(
                        cell.configuration().description(),
                        otherName,
                        of(time),
                        time.text(Units::ratio),
                        Figure.ratio(cell, other, Metric.CPU_SECONDS).text(Units::ratio),
                        Figure.ratio(cell, other, Metric.PEAK_RSS_BYTES).text(Units::ratio));
    }

    private String sentence(String name, String peer, Estimate ratio) {
        String percent = Units.fixed(100 * Math.abs(ratio.value() - 1), 0) + "%";
        return switch (this) {
            case FASTER ->
                    "%s is faster than its best peer, %s: it takes %s less time."
                            .formatted(name, peer, percent);
            case SLOWER ->
                    "%s is slower than its best peer, %s: it takes %s more time."
                            .formatted(name, peer, percent);
            case NO_MEASURABLE_DIFFERENCE ->
                    "no measurable difference in time between %s and its best peer, %s."
                            .formatted(name, peer);
            case NO_VERDICT -> "none. A single run gives no confidence interval.";
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
