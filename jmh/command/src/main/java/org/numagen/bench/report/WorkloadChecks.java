// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.jmh.support.Metric.ESCAPED_SHARE;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;

import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Group;
import org.numagen.bench.plan.Role;
import org.numagen.bench.plan.TargetPlan;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.bench.stats.Estimate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Holds whole workloads to the targets for time, the number of pauses and footprint. */
final class WorkloadChecks {
    private static final int FOOTPRINT_HEAP_MEGABYTES = 1024;

    private final List<Check> checks = new ArrayList<>();

    private WorkloadChecks() {}

    static List<Check> of(Results results) {
        WorkloadChecks all = new WorkloadChecks();
        Entrant.in(results, Role.BANDWIDTH)
                .forEach(each -> all.checkTime(Target.BANDWIDTH_TIME, each));
        Entrant.in(results, Role.GENERAL, Role.ESCAPING)
                .forEach(each -> all.checkTime(Target.OTHER_TIME, each));
        Entrant.in(results, Role.BLOCKING)
                .forEach(each -> all.checkTime(Target.BLOCKING_TIME, each));
        Entrant.in(results, Role.RING).forEach(all::checkRing);

        List<Entrant> programs = Entrant.in(results, Role.PROGRAM, Role.LOCAL);
        all.checkPrograms(Target.GENEROUS_TIME, Target.GENEROUS_MEAN_TIME, inHeap(programs, null));
        all.checkPrograms(
                Target.TIGHT_TIME,
                Target.TIGHT_MEAN_TIME,
                inHeap(programs, TargetPlan.TIGHT_FACTOR));
        Entrant.in(results, Role.LOCAL)
                .forEach(each -> all.checkLocalShare(Target.LOCAL_SHARE, each));
        Entrant.in(results, Role.FOOTPRINT).forEach(all::checkPausesAndFootprint);
        return all.checks;
    }

    /** A heap that is given as a size has no factor. */
    private static List<Entrant> inHeap(List<Entrant> entrants, Double factor) {
        return entrants.stream()
                .filter(each -> Objects.equals(each.cell().configuration().heapFactor(), factor))
                .toList();
    }

    private void checkTime(Target target, Entrant entrant) {
        String against =
                entrant.contest()
                        .peer()
                        .filter(Cell::sound)
                        .map(peer -> "; against " + peer.configuration().contender())
                        .orElse("");
        checks.add(entrant.check(target, entrant.time(), escapeNote(entrant) + against));
    }

    private void checkPrograms(Target each, Target mean, List<Entrant> entrants) {
        Map<String, List<Entrant>> suites = new LinkedHashMap<>();
        for (Entrant entrant : entrants) {
            checkTime(each, entrant);
            if (!entrant.contest().workload().group().equals(Group.KERNELS.toString())) {
                // Single-threaded programs have no count of threads, and belong with the others.
                Configuration configuration = entrant.cell().configuration();
                suites.computeIfAbsent(
                                configuration.contender() + ", " + configuration.heap(),
                                _ -> new ArrayList<>())
                        .add(entrant);
            }
        }
        suites.forEach(
                (name, suite) -> {
                    SuiteMean time =
                            SuiteMean.of(
                                    suite.stream().map(Entrant::contest).toList(),
                                    suite.getFirst().cell().configuration().contender(),
                                    Contest::peer,
                                    WALL_SECONDS);
                    String label = "Geometric mean" + (suites.size() > 1 ? ", " + name : "");
                    checks.add(new Check(mean, label, time.figure(), time.note()));
                });
    }

    private void checkRing(Entrant entrant) {
        Configuration own = entrant.cell().configuration();
        String renewing = Collector.NUMAGEN_RENEWING.toString();
        if (!own.collector().equals(renewing)) {
            // The yardstick has the same placement.
            String yardstick = own.contender().replace(own.collector(), renewing);
            checkLocalShare(Target.RING_SHARE, entrant);
            checks.add(
                    entrant.check(
                            Target.RING_TIME,
                            entrant.against(yardstick, WALL_SECONDS),
                            escapeNote(entrant)));
        }
    }

    private void checkLocalShare(Target target, Entrant entrant) {
        Figure share =
                entrant.mean(ESCAPED_SHARE)
                        .map(
                                escaped ->
                                        new Estimate(
                                                1 - escaped.value(),
                                                1 - escaped.high(),
                                                1 - escaped.low()));
        checks.add(entrant.check(target, share, ""));
    }

    private void checkPausesAndFootprint(Entrant entrant) {
        Figure pauses =
                entrant.with(
                        "Parallel",
                        parallel -> Figure.ratioOfCounts(entrant.cell(), parallel, PAUSES));
        checks.add(entrant.check(Target.RARE_PAUSES, pauses, escapeNote(entrant)));
        if (Objects.equals(
                entrant.cell().configuration().heapMegabytes(), FOOTPRINT_HEAP_MEGABYTES)) {
            checks.add(
                    entrant.check(
                            Target.FOOTPRINT,
                            entrant.against("Parallel", PEAK_RSS_BYTES),
                            escapeNote(entrant)));
        }
    }

    private static String escapeNote(Entrant entrant) {
        Figure escaped = entrant.mean(ESCAPED_SHARE);
        return escaped.estimate() == null
                ? "escape unknown"
                : escaped.text(Units::percent) + " escape";
    }
}
