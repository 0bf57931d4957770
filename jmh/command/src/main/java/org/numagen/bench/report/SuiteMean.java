// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.stats.Estimate;
import org.numagen.jmh.support.Metric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The geometric mean of one ratio over several workloads. */
final class SuiteMean {
    private final Metric metric;
    private final List<double[]> logRatios = new ArrayList<>();
    private Figure firstGap;

    private SuiteMean(Metric metric) {
        this.metric = metric;
    }

    /** Of the contender's metric to that of the cell that is chosen from each contest. */
    static SuiteMean of(
            List<Contest> contests,
            String contender,
            Function<Contest, Optional<Cell>> base,
            Metric metric) {
        SuiteMean mean = new SuiteMean(metric);
        contests.forEach(contest -> mean.add(contest.cell(contender), base.apply(contest)));
        return mean;
    }

    private void add(Optional<Cell> above, Optional<Cell> below) {
        Figure ratio =
                above.isPresent() && below.isPresent()
                        ? Figure.ratio(above.get(), below.get(), metric)
                        : Figure.missing("not planned");
        if (ratio.estimate() != null) {
            logRatios.add(
                    Estimate.logRatios(above.get().values(metric), below.get().values(metric)));
        } else if (firstGap == null) {
            firstGap = ratio;
        }
    }

    /** A workload without figures might be the worst, so there is no mean without it. */
    Figure figure() {
        if (firstGap == null) {
            return new Figure(Estimate.geometricMean(logRatios), null);
        }
        return logRatios.isEmpty() ? firstGap : Figure.missing("incomplete");
    }

    String note() {
        if (logRatios.isEmpty()) {
            return "";
        }
        String over = "over " + Circumstances.plural(logRatios.size(), "workload");
        return firstGap == null
                ? over
                : "so far " + Units.ratio(Estimate.geometricMean(logRatios), 3) + " " + over;
    }
}
