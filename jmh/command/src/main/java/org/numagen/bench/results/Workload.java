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
 * @param role present if the workload was planned by {@code targets}, and says what it stands for
 * @param forks present if the runs planned for each cell are not those of the whole experiment
 * @param lockstep present and true if the cells of each setting take turns, in VMs that live side
 *     by side
 */
public record Workload(
        String name,
        String group,
        List<String> arguments,
        Integer loadPercent,
        String role,
        Integer forks,
        Boolean lockstep,
        List<Cell> cells) {
    /** The group of those whose runs offer a series of loads. */
    public static final String LOAD_GROUP = "load";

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
        return new Workload(name, group, arguments, loadPercent, null, null, null, cells);
    }

    /** What is run, without how often and with what results. */
    public Workload withoutRuns() {
        List<Cell> empty =
                cells.stream().map(cell -> new Cell(cell.configuration(), List.of())).toList();
        return new Workload(name, group, arguments, loadPercent, role, null, lockstep, empty);
    }

    public Workload withArguments(List<String> others) {
        return new Workload(name, group, others, loadPercent, role, forks, lockstep, cells);
    }

    public Workload withName(String other) {
        return new Workload(other, group, arguments, loadPercent, role, forks, lockstep, cells);
    }

    public Workload inLockstep() {
        return new Workload(name, group, arguments, loadPercent, role, forks, true, cells);
    }

    public boolean takesTurns() {
        return Boolean.TRUE.equals(lockstep);
    }

    public Workload withRole(String other) {
        return new Workload(name, group, arguments, loadPercent, other, forks, lockstep, cells);
    }

    /** Plans so many runs for each cell, unless more have been made already. */
    public Workload withForks(int count) {
        return new Workload(
                name,
                group,
                arguments,
                loadPercent,
                role,
                Math.max(count, roundsBegun()),
                lockstep,
                cells);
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

    public boolean offersLoads() {
        return group.equals(LOAD_GROUP);
    }

    public boolean paced() {
        return loadPercent != null;
    }
}
