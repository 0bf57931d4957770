// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.jmh.support.Metric.ESCAPED_SHARE;
import static org.numagen.jmh.support.Metric.LIVE_BYTES;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;

import org.numagen.bench.plan.Role;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.stats.Estimate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Holds whole workloads to the targets for time, the number of pauses and footprint. Which of them
 * apply depends on what was measured. While that is not known, a workload counts as not measured
 * for every target that might apply, so that none is met for want of a run.
 */
final class WorkloadChecks {
    private static final double PRIVATE_SHARE = 0.05;
    private static final double RARE_PAUSES_SHARE = 0.03;
    private static final int SMALL_LIVE_BYTES = 32 << 20;
    private static final int FOOTPRINT_HEAP_MEGABYTES = 1024;
    private static final String TOMCAT = "TomcatRequests";

    private final List<Check> checks = new ArrayList<>();
    private final Map<String, List<Entrant>> privateByConfiguration = new LinkedHashMap<>();

    private WorkloadChecks() {}

    static List<Check> of(Results results) {
        WorkloadChecks all = new WorkloadChecks();
        for (Entrant entrant : Entrant.in(results, Role.BANDWIDTH, Role.GENERAL, Role.ESCAPING)) {
            Figure escaped = entrant.mean(ESCAPED_SHARE);
            all.checkTime(entrant, escaped);
            all.checkPauses(entrant, escaped);
            all.checkFootprint(entrant, escaped);
        }
        all.privateByConfiguration.forEach(all::checkMeanTime);
        return all.checks;
    }

    private void checkTime(Entrant entrant, Figure escaped) {
        String note =
                escapeNote(escaped)
                        + entrant.peer()
                                .filter(Cell::sound)
                                .map(peer -> "; against " + peer.configuration().contender())
                                .orElse("");
        if (Role.BANDWIDTH.playedBy(entrant.contest().workload())) {
            checks.add(entrant.check(Target.BANDWIDTH_TIME, entrant.time(), note));
            return;
        }
        if (Role.ESCAPING.playedBy(entrant.contest().workload())) {
            checks.add(entrant.check(Target.ESCAPING_TIME, entrant.time(), note));
            return;
        }
        if (mayBeUnder(escaped, PRIVATE_SHARE)) {
            checks.add(entrant.check(Target.PRIVATE_TIME, classedTime(entrant), note));
            privateByConfiguration
                    .computeIfAbsent(
                            entrant.cell().configuration().description(), _ -> new ArrayList<>())
                    .add(entrant);
        }
        if (escaped.estimate() == null || escaped.estimate().value() >= PRIVATE_SHARE) {
            checks.add(entrant.check(Target.ESCAPING_TIME, classedTime(entrant), note));
        }
    }

    private static Figure classedTime(Entrant entrant) {
        return given(entrant.mean(ESCAPED_SHARE), entrant.time());
    }

    private void checkMeanTime(String configuration, List<Entrant> entrants) {
        List<double[]> ratios =
                entrants.stream()
                        .filter(each -> classedTime(each).estimate() != null)
                        .map(Entrant::logTimeRatios)
                        .toList();
        String label =
                "Geometric mean" + (privateByConfiguration.size() > 1 ? ", " + configuration : "");
        Figure mean = classedTime(entrants.getFirst());
        String note = "";
        if (!ratios.isEmpty()) {
            mean = new Figure(Estimate.geometricMean(ratios), null);
            note = "over " + Circumstances.plural(ratios.size(), "workload");
            if (ratios.size() < entrants.size()) {
                note = "so far " + mean.text(Target.PRIVATE_MEAN_TIME::format) + " " + note;
                mean = Figure.missing("incomplete");
            }
        }
        checks.add(new Check(Target.PRIVATE_MEAN_TIME, label, mean, note));
    }

    private void checkPauses(Entrant entrant, Figure escaped) {
        Figure pauses =
                entrant.with(
                        "Parallel",
                        parallel -> Figure.ratioOfCounts(entrant.cell(), parallel, PAUSES));
        if (mayBeUnder(escaped, RARE_PAUSES_SHARE)) {
            checks.add(
                    entrant.check(Target.RARE_PAUSES, given(escaped, pauses), escapeNote(escaped)));
        }
        if (entrant.workloadName().equals(TOMCAT)) {
            checks.add(entrant.check(Target.TOMCAT_PAUSES, pauses, escapeNote(escaped)));
        }
    }

    /**
     * The live set is taken under Parallel, so that NumaGen cannot excuse itself by keeping more.
     */
    private void checkFootprint(Entrant entrant, Figure escaped) {
        Figure live = entrant.with("Parallel", parallel -> Figure.mean(parallel, LIVE_BYTES));
        if (Objects.equals(entrant.cell().configuration().heapMegabytes(), FOOTPRINT_HEAP_MEGABYTES)
                && mayBeUnder(escaped, PRIVATE_SHARE)
                && mayBeUnder(live, SMALL_LIVE_BYTES)) {
            Figure rss = given(escaped, given(live, entrant.against("Parallel", PEAK_RSS_BYTES)));
            String liveNote =
                    live.estimate() == null ? "" : "; " + live.text(Units::megabytes) + " live";
            checks.add(entrant.check(Target.FOOTPRINT, rss, escapeNote(escaped) + liveNote));
        }
    }

    private static boolean mayBeUnder(Figure figure, double bound) {
        return figure.estimate() == null || figure.estimate().value() < bound;
    }

    /** The figure, unless the one that decides whether it counts is missing. */
    private static Figure given(Figure deciding, Figure figure) {
        return deciding.estimate() == null ? deciding : figure;
    }

    private static String escapeNote(Figure escaped) {
        return escaped.estimate() == null
                ? "escape unknown"
                : escaped.text(Units::percent) + " escape";
    }
}
