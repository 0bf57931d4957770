// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;
import org.numagen.bench.stats.Variation;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The tables that look across a workload's settings. */
record SweepTables(Results results) {
    Table speedup() {
        List<String> contenders = Contest.contenders(results);
        String note = "Over the same collector and policy on one thread.";
        Table table = new Table("Speedup", note, Table.row("Workload", contenders.stream()));
        for (Speedup speedup : Speedup.all(results)) {
            if (speedup.threads() > 1) {
                table.add(
                        speedup.contest().label(),
                        contenders.stream().map(each -> speedup.of(each).text(Units::ratio)));
            }
        }
        return table;
    }

    Table variation() {
        String note = "Each factor's share of the sum of squares of the logarithm of wall time.";
        List<String> header = Table.row("Workload", Variation.SOURCES.stream());
        Table table = new Table("Variation explained", note, header);
        for (Workload workload : results.workloads()) {
            if (!workload.paced() && Variation.factorial(workload.cells())) {
                table.add(workload.name(), shares(workload.cells()));
            }
        }
        return table;
    }

    private static Stream<String> shares(List<Cell> cells) {
        if (!cells.stream().allMatch(Cell::sound)) {
            return Variation.SOURCES.stream().map(_ -> "incomplete");
        }
        return DoubleStream.of(Variation.shares(cells))
                .mapToObj(share -> Units.fixed(100 * share, 1) + "%");
    }
}
