// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Machine;
import org.numagen.jmh.micro.Ring;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A collector that can be compared, and the options that select it. */
public record Collector(String label, List<String> options) {
    public static final Collector NUMAGEN = of("NumaGen", "-XX:+UseNumaGenGC");
    public static final Collector NUMAGEN_ALWAYS =
            of("NumaGen-always", "-XX:+UseNumaGenGC", "-XX:NumaGenLocalHeaps=always");
    public static final Collector NUMAGEN_NEVER =
            of("NumaGen-never", "-XX:+UseNumaGenGC", "-XX:NumaGenLocalHeaps=never");

    /** The yardstick for Ring. As a contender, it takes turns with the form that is held to it. */
    public static final Collector NUMAGEN_RENEWING =
            of("NumaGen-renewing", "-XX:+UseNumaGenGC", "-D" + Ring.RENEW + "=true");

    public static final Collector NUMAGEN_STATIC =
            of("NumaGen-static", "-XX:+UseNumaGenGC", "-XX:-NumaGenMigration");

    /** The same again. How far the two differ is the error of the method. */
    public static final Collector NUMAGEN_CONTROL =
            of("NumaGen-control", "-XX:+UseNumaGenGC", "-XX:-NumaGenMigration");

    public static final Collector PARALLEL = of("Parallel", "-XX:+UseParallelGC");
    public static final Collector CONTROL = of(Configuration.CONTROL, "-XX:+UseParallelGC");
    public static final Collector PARALLEL_NUMA =
            of("Parallel-NUMA", "-XX:+UseParallelGC", "-XX:+UseNUMA");
    public static final Collector G1 = of("G1", "-XX:+UseG1GC");
    public static final Collector G1_NUMA = of("G1-NUMA", "-XX:+UseG1GC", "-XX:+UseNUMA");
    public static final Collector ZGC = of("ZGC", "-XX:+UseZGC");
    public static final Collector SHENANDOAH = of("Shenandoah", "-XX:+UseShenandoahGC");
    public static final Collector SHENANDOAH_GENERATIONAL =
            of(
                    "Shenandoah-generational",
                    "-XX:+UseShenandoahGC",
                    "-XX:ShenandoahGCMode=generational");
    public static final Collector SERIAL = of("Serial", "-XX:+UseSerialGC");

    /** Those that can be asked for by name. */
    public static final List<Collector> ALL =
            List.of(
                    NUMAGEN,
                    NUMAGEN_ALWAYS,
                    NUMAGEN_NEVER,
                    NUMAGEN_RENEWING,
                    NUMAGEN_STATIC,
                    NUMAGEN_CONTROL,
                    PARALLEL,
                    CONTROL,
                    PARALLEL_NUMA,
                    G1,
                    G1_NUMA,
                    ZGC,
                    SHENANDOAH,
                    SHENANDOAH_GENERATIONAL,
                    SERIAL);

    private static Collector of(String label, String... options) {
        return new Collector(label, List.of(options));
    }

    /** NumaGen, Parallel, G1 and ZGC, with the variants for NUMA where they make a difference. */
    public static List<Collector> standardFor(Machine machine) {
        return machine.usableNodes().size() > 1
                ? List.of(NUMAGEN, PARALLEL, PARALLEL_NUMA, G1, G1_NUMA, ZGC)
                : List.of(NUMAGEN, PARALLEL, G1, ZGC);
    }

    public static Optional<Collector> selectedBy(String option) {
        return ALL.stream().filter(each -> each.options.equals(List.of(option))).findFirst();
    }

    public Collector withPauseGoal(int millis) {
        return new Collector(
                label + "-" + millis + "ms",
                Stream.concat(options.stream(), Stream.of("-XX:MaxGCPauseMillis=" + millis))
                        .toList());
    }

    public Collector ofPeerJdk() {
        return new Collector(label + Configuration.AT_PEER, options);
    }

    public boolean onPeerJdk() {
        return label.endsWith(Configuration.AT_PEER);
    }

    /** A second copy of this collector of the peer JDK. */
    Collector peerControl() {
        return new Collector(Configuration.PEER_CONTROL, options);
    }

    boolean numaGen() {
        return options.containsAll(NUMAGEN.options);
    }

    @Override
    public String toString() {
        return label;
    }
}
