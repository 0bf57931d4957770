// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A contest beside that of the same workload and heap on one thread. */
record Speedup(Contest contest, Contest baseline) {
    /** Includes each baseline beside itself, but only for workloads with several thread counts. */
    static List<Speedup> all(Results results) {
        List<Contest> contests =
                Contest.timed(results).stream()
                        .filter(contest -> contest.setting().threads() != null)
                        .toList();
        List<Speedup> speedups = new ArrayList<>();
        for (Contest baseline : contests) {
            if (baseline.setting().threads() == 1) {
                List<Contest> sweep =
                        contests.stream()
                                .filter(contest -> differInThreadsOnly(contest, baseline))
                                .sorted(
                                        Comparator.comparing(
                                                contest -> contest.setting().threads()))
                                .toList();
                if (sweep.size() > 1) {
                    sweep.forEach(contest -> speedups.add(new Speedup(contest, baseline)));
                }
            }
        }
        return speedups;
    }

    private static boolean differInThreadsOnly(Contest one, Contest other) {
        return one.workload() == other.workload()
                && one.setting().heap().equals(other.setting().heap());
    }

    int threads() {
        return contest.setting().threads();
    }

    /** Names the line that this point lies on. */
    String curve() {
        boolean severalHeaps =
                contest.workload().cells().stream()
                                .map(cell -> cell.configuration().heap())
                                .distinct()
                                .count()
                        > 1;
        return contest.workload().name() + (severalHeaps ? ", " + contest.setting().heap() : "");
    }

    Figure of(String contender) {
        return contest.figure(
                contender, cell -> baseline.figure(contender, one -> between(one, cell)));
    }

    private static Figure between(Cell oneThread, Cell cell) {
        if (!cell.sound()) {
            return Figure.missing(cell.problem().orElseThrow());
        }
        if (!oneThread.sound()) {
            return Figure.missing("on one thread: " + oneThread.problem().orElseThrow());
        }
        return Figure.ratio(oneThread, cell, Metric.WALL_SECONDS);
    }
}
