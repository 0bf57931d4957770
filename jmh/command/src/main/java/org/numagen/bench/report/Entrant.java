// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.plan.Role;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One of NumaGen's cells, with the contest in which it is held to the targets. */
record Entrant(Contest contest, Cell cell) {
    /** Those of the workloads in these roles, whether they have been run or not. */
    static List<Entrant> in(Results results, Role... roles) {
        List<Entrant> entrants = new ArrayList<>();
        for (Workload workload : results.workloads()) {
            if (Stream.of(roles).anyMatch(role -> role.playedBy(workload))) {
                List<List<Cell>> settings = workload.cellsBySetting();
                for (List<Cell> cells : settings) {
                    String setting =
                            settings.size() > 1
                                    ? ", " + cells.getFirst().configuration().setting()
                                    : "";
                    Contest contest = new Contest(workload.name() + setting, workload, cells);
                    contest.numaGenCells()
                            .forEach(cell -> entrants.add(new Entrant(contest, cell)));
                }
            }
        }
        return entrants;
    }

    String workloadName() {
        return contest.workload().name();
    }

    Check check(Target target, Figure figure, String note) {
        return new Check(target, contest.labelOf(cell), figure, note);
    }

    Figure mean(Metric metric) {
        return Figure.mean(cell, metric);
    }

    /** The figure that a stock collector's cell gives, alone or together with NumaGen's. */
    Figure with(String collector, Function<Cell, Figure> figure) {
        return contest.cell(collector)
                .map(figure)
                .orElse(Figure.missing(collector + " is not planned"));
    }

    Figure against(String collector, Metric metric) {
        return with(collector, other -> Figure.ratio(cell, other, metric));
    }

    Figure time() {
        return contest.peer()
                .map(peer -> Figure.ratio(cell, peer, Metric.WALL_SECONDS))
                .orElse(Figure.missing("no peer is planned"));
    }
}
