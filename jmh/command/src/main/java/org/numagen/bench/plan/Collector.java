// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Machine;
import org.numagen.jmh.micro.Ring;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The collectors that can be compared, and the options that select them. */
public enum Collector {
    NUMAGEN("NumaGen", "-XX:+UseNumaGenGC"),
    NUMAGEN_ALWAYS("NumaGen-always", "-XX:+UseNumaGenGC", "-XX:NumaGenLocalHeaps=always"),
    NUMAGEN_NEVER("NumaGen-never", "-XX:+UseNumaGenGC", "-XX:NumaGenLocalHeaps=never"),
    /** The yardstick for Ring. As a contender, it takes turns with the form that is held to it. */
    NUMAGEN_RENEWING("NumaGen-renewing", "-XX:+UseNumaGenGC", "-D" + Ring.RENEW + "=true"),
    NUMAGEN_STATIC("NumaGen-static", "-XX:+UseNumaGenGC", "-XX:-NumaGenMigration"),
    /** The same again. How far the two differ is the error of the method. */
    NUMAGEN_CONTROL("NumaGen-control", "-XX:+UseNumaGenGC", "-XX:-NumaGenMigration"),
    PARALLEL("Parallel", "-XX:+UseParallelGC"),
    CONTROL(Configuration.CONTROL, "-XX:+UseParallelGC"),
    PARALLEL_NUMA("Parallel-NUMA", "-XX:+UseParallelGC", "-XX:+UseNUMA"),
    G1("G1", "-XX:+UseG1GC"),
    G1_NUMA("G1-NUMA", "-XX:+UseG1GC", "-XX:+UseNUMA"),
    ZGC("ZGC", "-XX:+UseZGC"),
    SHENANDOAH("Shenandoah", "-XX:+UseShenandoahGC"),
    SERIAL("Serial", "-XX:+UseSerialGC");

    private final String label;
    private final List<String> options;

    Collector(String label, String... options) {
        this.label = label;
        this.options = List.of(options);
    }

    /** NumaGen, Parallel, G1 and ZGC, with the variants for NUMA where they make a difference. */
    public static List<Collector> standardFor(Machine machine) {
        return machine.usableNodes().size() > 1
                ? List.of(NUMAGEN, PARALLEL, PARALLEL_NUMA, G1, G1_NUMA, ZGC)
                : List.of(NUMAGEN, PARALLEL, G1, ZGC);
    }

    public static Optional<Collector> selectedBy(String option) {
        return Stream.of(values()).filter(each -> each.options.equals(List.of(option))).findFirst();
    }

    public List<String> options() {
        return options;
    }

    boolean numaGen() {
        return options.containsAll(NUMAGEN.options);
    }

    @Override
    public String toString() {
        return label;
    }
}
