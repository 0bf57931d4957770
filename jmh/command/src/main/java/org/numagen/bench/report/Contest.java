// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A workload in one setting of threads and heap, under all collectors.
 *
 * @param label the workload's name, with the setting if the experiment has several
 */
record Contest(String label, Workload workload, List<Cell> cells) {
    static List<Contest> all(Results results) {
        boolean oneSetting = onlySetting(results).isPresent();
        List<Contest> contests = new ArrayList<>();
        for (Workload workload : results.workloads()) {
            if (workload.role() != null && workload.roundsBegun() == 0) {
                continue; // The targets are run in parts.
            }
            for (List<Cell> cells : workload.cellsBySetting()) {
                String setting = cells.getFirst().configuration().setting();
                String label =
                        oneSetting || setting.isEmpty()
                                ? workload.name()
                                : workload.name() + ", " + setting;
                contests.add(new Contest(label, workload, cells));
            }
        }
        return contests;
    }

    /** The threads and heap, if they are the same wherever they are set. */
    static Optional<String> onlySetting(Results results) {
        List<String> settings =
                results.cells()
                        .map(cell -> cell.configuration().setting())
                        .filter(setting -> !setting.isEmpty())
                        .distinct()
                        .toList();
        return settings.size() == 1 ? Optional.of(settings.getFirst()) : Optional.empty();
    }

    /** Those whose time is a result, rather than a pace that was set. */
    static List<Contest> timed(Results results) {
        return all(results).stream().filter(contest -> !contest.workload.paced()).toList();
    }

    static List<Contest> underLoads(Results results) {
        return all(results).stream().filter(contest -> contest.workload.offersLoads()).toList();
    }

    /** In lockstep and under a series of loads, heaps are touched in advance. */
    static List<Contest> withFootprint(Results results) {
        return all(results).stream()
                .filter(
                        contest ->
                                !contest.workload.takesTurns() && !contest.workload.offersLoads())
                .toList();
    }

    /** In the order of the plan. */
    static Map<String, List<Contest>> byHeap(List<Contest> contests) {
        return contests.stream()
                .collect(
                        Collectors.groupingBy(
                                contest -> contest.setting().heap(),
                                LinkedHashMap::new,
                                Collectors.toList()));
    }

    static List<String> contenders(Results results) {
        return results.cells().map(cell -> cell.configuration().contender()).distinct().toList();
    }

    Configuration setting() {
        return cells.getFirst().configuration();
    }

    Optional<Cell> cell(String contender) {
        return cells.stream()
                .filter(cell -> cell.configuration().contender().equals(contender))
                .findFirst();
    }

    Figure figure(String contender, Function<Cell, Figure> figure) {
        return cell(contender).map(figure).orElse(Figure.missing("not planned"));
    }

    List<Cell> numaGenCells() {
        return cells.stream().filter(cell -> cell.configuration().underTest()).toList();
    }

    /** The stock collectors and the peer JDK's NumaGen, without the controls. */
    List<Cell> rivalCells() {
        return cells.stream()
                .filter(
                        cell ->
                                !cell.configuration().underTest()
                                        && !cell.configuration().control())
                .toList();
    }

    /** The faster of Parallel and G1 or, if neither has figures, the fastest other rival. */
    Optional<Cell> bestPeer() {
        Comparator<Cell> peersFirst = Comparator.comparing(cell -> !cell.configuration().peer());
        return rivalCells().stream()
                .filter(Cell::sound)
                .min(peersFirst.thenComparingDouble(Contest::meanSeconds));
    }

    /** The faster of Parallel and G1. One without figures comes first, since it might be that. */
    Optional<Cell> peer() {
        List<Cell> peers = cells.stream().filter(each -> each.configuration().peer()).toList();
        return peers.stream()
                .filter(each -> !each.sound())
                .findFirst()
                .or(() -> bestPeer().filter(peers::contains));
    }

    private static double meanSeconds(Cell cell) {
        return Estimate.mean(cell.values(Metric.WALL_SECONDS)).value();
    }

    Figure againstParallel(Cell cell, Metric metric) {
        return figure("Parallel", parallel -> Figure.ratio(cell, parallel, metric));
    }

    Figure againstBestPeer(Cell cell, Metric metric) {
        return bestPeer()
                .map(peer -> Figure.ratio(cell, peer, metric))
                .orElse(Figure.missing(cell.problem().orElse("no peer has figures")));
    }

    /** Names a row that is about one of NumaGen's cells. */
    String labelOf(Cell numaGenCell) {
        return numaGenCells().size() > 1 || numaGenCell.configuration().onPeerJdk()
                ? label + ", " + numaGenCell.configuration().contender()
                : label;
    }

    boolean hasLatency() {
        return workload.paced() || cells.stream().anyMatch(cell -> cell.has(Metric.LATENCY_P50));
    }
}
