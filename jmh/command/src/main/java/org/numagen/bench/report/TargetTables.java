// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The figures beside their targets. Both tables are empty unless the results are of the targets.
 */
final class TargetTables {
    private final List<Check> checks = new ArrayList<>();

    TargetTables(Results results) {
        checks.addAll(WorkloadChecks.of(results));
        checks.addAll(MechanismChecks.of(results));
        checks.sort(Comparator.comparing(Check::target));
    }

    Table figures() {
        String note = "A figure meets or misses its limit only if its whole interval does.";
        List<String> header = List.of("Target", "Workload", "Figure", "Limit", "Verdict", "Note");
        Table table = new Table("Each figure against its target", note, header);
        for (Check check : checks) {
            if (!Cell.NOT_RUN.equals(check.figure().problem())) {
                table.add(
                        check.target().toString(),
                        check.label(),
                        check.figureText(),
                        check.target().limitText(),
                        check.attainment().toString(),
                        check.note());
            }
        }
        return table;
    }

    Table summary() {
        String note =
                "A target is met only if all its figures are. A tight heap is twice G1's minimum.";
        Table table =
                new Table(
                        "Targets",
                        note,
                        List.of("Target", "Limit", "Worst figure", "On", "Verdict"));
        if (!checks.isEmpty()) {
            for (Target target : Target.values()) {
                summarise(
                        table,
                        target,
                        checks.stream().filter(check -> check.target() == target).toList());
            }
        }
        return table;
    }

    private static void summarise(Table table, Target target, List<Check> own) {
        Optional<Check> worst =
                own.stream()
                        .filter(check -> check.figure().estimate() != null)
                        .max(
                                Comparator.comparingDouble(
                                        check -> target.excess(check.figure().estimate().value())));
        table.add(
                target.toString(),
                target.limitText(),
                worst.map(Check::figureText).orElse("none"),
                worst.map(Check::label).orElse(""),
                verdict(own));
    }

    private static String verdict(List<Check> own) {
        if (own.isEmpty()) {
            return Attainment.NOT_MEASURED + " (no workload qualifies)";
        }
        Map<Attainment, Long> counts =
                own.stream()
                        .collect(
                                Collectors.groupingBy(
                                        Check::attainment, TreeMap::new, Collectors.counting()));
        String worst = Collections.min(counts.keySet()).toString();
        return counts.size() == 1
                ? worst
                : counts.entrySet().stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(Collectors.joining(", ", worst + " (", ")"));
    }
}
