// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.IterationMeter;
import org.numagen.jmh.support.Turns;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans the benchmarks in a jar of DaCapo 23.11. */
public record Dacapo(Path jar) {
    public static final String GROUP = "dacapo";

    public static final Set<String> BENCHMARKS =
            Set.of(
                    "avrora",
                    "batik",
                    "biojava",
                    "cassandra",
                    "eclipse",
                    "fop",
                    "graphchi",
                    "h2",
                    "h2o",
                    "jme",
                    "jython",
                    "kafka",
                    "luindex",
                    "lusearch",
                    "pmd",
                    "spring",
                    "sunflow",
                    "tomcat",
                    "tradebeans",
                    "tradesoap",
                    "xalan",
                    "zxing");

    /** With the reason for each. */
    public static final Map<String, String> NOT_ON_JDK_25 =
            Map.of(
                    "cassandra", "needs the Security Manager, which JDK 25 no longer has",
                    "h2o", "refuses this version of Java",
                    "tradebeans", "refuses JDKs above 21",
                    "tradesoap", "refuses JDKs above 21");

    /** The harness cannot give these more threads. */
    private static final Set<String> SINGLE_THREADED =
            Set.of("avrora", "batik", "biojava", "eclipse", "fop", "jme", "jython", "luindex");

    /** By DaCapo's own method, which times the last iteration. */
    public Workload plan(String benchmark, String size, int iterations, Grid grid) {
        return plan(benchmark, arguments(benchmark, size, iterations), grid, false);
    }

    /** The harness iterates until the last turn. */
    public Workload planInLockstep(String benchmark, String size, Scale scale, Grid grid) {
        Group.Timing timing = Group.LIBRARIES.timing(scale);
        List<String> arguments = new ArrayList<>();
        arguments.add(
                "-D" + IterationMeter.WARM_UP_TURN + "=" + timing.warmupMillis() / Turns.WARM_UP);
        arguments.add(
                "-D"
                        + IterationMeter.MEASURED_TURN
                        + "="
                        + timing.measurementMillis() / Turns.MEASURED);
        arguments.addAll(arguments(benchmark, size, Integer.MAX_VALUE));
        return plan(benchmark, arguments, grid, true);
    }

    private List<String> arguments(String benchmark, String size, int iterations) {
        String path = jar.toAbsolutePath().normalize().toString();
        return List.of("-jar", path, "-n", String.valueOf(iterations), "-s", size, benchmark);
    }

    private static Workload plan(
            String benchmark, List<String> arguments, Grid grid, boolean lockstep) {
        Grid own = SINGLE_THREADED.contains(benchmark) ? grid.withThreads(List.of()) : grid;
        return own.plan(benchmark, GROUP, arguments, null, lockstep);
    }
}
