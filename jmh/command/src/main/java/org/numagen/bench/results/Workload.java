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
 * @param role present if the workload is held to the speed targets, and says to which
 * @param forks present if the runs planned for each cell are not those of the whole experiment
 */
public record Workload(
        String name,
        String group,
        List<String> arguments,
        Integer loadPercent,
        String role,
        Integer forks,
        List<Cell> cells) {
    public Workload {
        Require.present(name, "name");
        Require.present(group, "group");
        Require.present(arguments, "arguments");
        if (forks != null) {
            Require.positive(forks, "forks");
        }
        Require.notEmpty(cells, "cells");
    }

    public static Workload plan(
            String name,
            String group,
            List<String> arguments,
            Integer loadPercent,
            List<Configuration> configurations) {
        List<Cell> cells = configurations.stream().map(each -> new Cell(each, List.of())).toList();
        return new Workload(name, group, arguments, loadPercent, null, null, cells);
    }

    /** What is run, without how often and with what results. */
    public Workload withoutRuns() {
        List<Configuration> configurations = cells.stream().map(Cell::configuration).toList();
        return plan(name, group, arguments, loadPercent, configurations).withRole(role);
    }

    public Workload withArguments(List<String> others) {
        return new Workload(name, group, others, loadPercent, role, forks, cells);
    }

    public Workload withRole(String other) {
        return new Workload(name, group, arguments, loadPercent, other, forks, cells);
    }

    /** Plans so many runs for each cell, unless more have been made already. */
    public Workload withForks(int count) {
        return new Workload(
                name, group, arguments, loadPercent, role, Math.max(count, roundsBegun()), cells);
    }

    public int roundsBegun() {
        return cells.stream().mapToInt(cell -> cell.runs().size()).max().orElseThrow();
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
