// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import com.fasterxml.jackson.annotation.JsonProperty;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * An experiment: its plan, where it ran, and the runs so far.
 *
 * <p>The records of this package are the stored format, which every later release must open. A new
 * optional field or metric keeps the version. Any other change needs a new version, and a
 * conversion from the old one in {@link ResultsFile}.
 *
 * @param started an ISO 8601 instant
 * @param peerJdk present if some collectors are from a second JDK
 * @param forks the runs planned for each cell, unless its workload has a number of its own
 */
public record Results(
        int formatVersion,
        Kind kind,
        String title,
        String started,
        Machine machine,
        Jdk jdk,
        Jdk peerJdk,
        int forks,
        List<Workload> workloads) {
    public static final int FORMAT_VERSION = 1;

    /** What the workloads are. */
    public enum Kind {
        @JsonProperty("benchmarks")
        BENCHMARKS,
        @JsonProperty("program")
        PROGRAM,
        @JsonProperty("dacapo")
        DACAPO
    }

    public Results {
        Require.present(kind, "kind");
        Require.present(title, "title");
        Require.present(started, "started");
        Require.present(machine, "machine");
        Require.present(jdk, "jdk");
        Require.positive(forks, "forks");
        Require.notEmpty(workloads, "workloads");
    }

    /** A plan for this machine, starting now. */
    public static Results plan(
            Kind kind, String title, Jdk jdk, int forks, List<Workload> workloads) {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return new Results(
                FORMAT_VERSION, kind, title, now, Machine.current(), jdk, null, forks, workloads);
    }

    public Stream<Cell> cells() {
        return workloads.stream().flatMap(workload -> workload.cells().stream());
    }

    public Stream<Run> runs() {
        return cells().flatMap(cell -> cell.runs().stream());
    }

    public int runsLeft() {
        return workloads.stream().mapToInt(this::runsLeft).sum();
    }

    private int runsLeft(Workload workload) {
        return workload.cells().stream().mapToInt(cell -> cell.runsLeft(forksOf(workload))).sum();
    }

    public int forksOf(Workload workload) {
        return Objects.requireNonNullElse(workload.forks(), forks);
    }

    public Results withWorkloads(List<Workload> others) {
        return new Results(
                formatVersion, kind, title, started, machine, jdk, peerJdk, forks, others);
    }

    public Results withPeerJdk(Jdk other) {
        return new Results(
                formatVersion, kind, title, started, machine, jdk, other, forks, workloads);
    }

    public boolean anyFailed() {
        return runs().anyMatch(run -> run.outcome().failure());
    }
}
