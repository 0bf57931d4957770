// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.jmh.support.Metric.LATENCY_P99;
import static org.numagen.jmh.support.Metric.LATENCY_P999;
import static org.numagen.jmh.support.Metric.MEDIAN_MINOR_SECONDS;
import static org.numagen.jmh.support.Metric.PAUSE_SECONDS;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;
import static org.numagen.jmh.support.Metric.YOUNG_PAUSES;
import static org.numagen.jmh.support.Metric.YOUNG_PAUSE_SECONDS;

import org.numagen.bench.plan.Role;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The checks for the targets that have workloads of their own. */
final class MechanismChecks {
    private final List<Check> checks = new ArrayList<>();

    private MechanismChecks() {}

    static List<Check> of(Results results) {
        MechanismChecks all = new MechanismChecks();
        for (Entrant entrant : Entrant.in(results, Role.LATENCY)) {
            all.checkDuration(Target.LATENCY_P99, entrant, "ZGC", LATENCY_P99);
            all.checkDuration(Target.LATENCY_P999, entrant, "ZGC", LATENCY_P999);
        }
        for (Entrant entrant : Entrant.in(results, Role.PEAK)) {
            Figure throughput = entrant.against("Parallel", WALL_SECONDS).map(Estimate::inverse);
            all.checks.add(entrant.check(Target.PEAK_THROUGHPUT, throughput, ""));
        }
        for (Entrant entrant : Entrant.in(results, Role.MINOR)) {
            all.checks.add(
                    entrant.check(Target.MEDIAN_MINOR, entrant.mean(MEDIAN_MINOR_SECONDS), ""));
        }
        // The young benchmark also fills the old generation, and so has full pauses to leave out.
        all.checkPauses(
                Entrant.in(results, Role.YOUNG_PAUSE),
                cell -> Figure.quotient(cell, YOUNG_PAUSE_SECONDS, YOUNG_PAUSES),
                (above, below) ->
                        Figure.ratioOfQuotients(above, below, YOUNG_PAUSE_SECONDS, YOUNG_PAUSES));
        // An operation of the other is one System.gc(), in however many pauses.
        all.checkPauses(
                Entrant.in(results, Role.FULL_PAUSE),
                cell -> Figure.mean(cell, PAUSE_SECONDS),
                (above, below) -> Figure.ratio(above, below, PAUSE_SECONDS));
        for (Entrant entrant : Entrant.in(results, Role.START_UP)) {
            all.checkDuration(Target.START_UP, entrant, "G1", WALL_SECONDS);
        }
        return all.checks;
    }

    private void checkDuration(Target target, Entrant entrant, String rival, Metric metric) {
        checks.add(
                entrant.check(target, entrant.against(rival, metric), note(entrant.mean(metric))));
    }

    private void checkPauses(
            List<Entrant> entrants,
            Function<Cell, Figure> length,
            BiFunction<Cell, Cell, Figure> ratio) {
        for (Entrant entrant : entrants) {
            Cell cell = entrant.cell();
            Figure againstParallel =
                    entrant.with("Parallel", parallel -> ratio.apply(cell, parallel));
            checks.add(
                    entrant.check(Target.PAUSE_LENGTH, againstParallel, note(length.apply(cell))));
            for (Entrant smaller : entrants) {
                // The names end in the size, so ten times the size appends a zero.
                if (entrant.workloadName().equals(smaller.workloadName() + "0")
                        && cell.configuration().equals(smaller.cell().configuration())) {
                    checks.add(
                            entrant.check(
                                    Target.PAUSE_GROWTH, ratio.apply(cell, smaller.cell()), ""));
                }
            }
        }
    }

    private static String note(Figure duration) {
        return duration.estimate() == null ? "" : "NumaGen's is " + duration.text(Units::seconds);
    }
}
