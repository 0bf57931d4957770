// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One program, and every configuration that it runs in.
 *
 * @param arguments those of JMH for a benchmark, otherwise those of {@code java}
 * @param loadPercent present if requests are paced, at this share of the peak rate. The time per
 *     operation then only mirrors the rate, and latency is the result.
 */
public record Workload(
        String name, String group, List<String> arguments, Integer loadPercent, List<Cell> cells) {
    public Workload {
        Require.present(name, "name");
        Require.present(group, "group");
        Require.present(arguments, "arguments");
        Require.notEmpty(cells, "cells");
    }

    public static Workload plan(
            String name,
            String group,
            List<String> arguments,
            Integer loadPercent,
            List<Configuration> configurations) {
        List<Cell> cells = configurations.stream().map(each -> new Cell(each, List.of())).toList();
        return new Workload(name, group, arguments, loadPercent, cells);
    }

    public Workload withoutRuns() {
        return plan(
                name,
                group,
                arguments,
                loadPercent,
                cells.stream().map(Cell::configuration).toList());
    }

    /**
     * The cells that compete with each other, in new lists: one per setting of threads and heap.
     */
    public List<List<Cell>> cellsBySetting() {
        Map<String, List<Cell>> settings = new LinkedHashMap<>();
        cells.forEach(
                cell ->
                        settings.computeIfAbsent(
                                        cell.configuration().setting(), _ -> new ArrayList<>())
                                .add(cell));
        return List.copyOf(settings.values());
    }

    public boolean paced() {
        return loadPercent != null;
    }
}
