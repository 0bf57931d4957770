// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Turns;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A benchmark of benchmarks.jar, with one choice of its parameters.
 *
 * @param method as "Class.method", within the group's package
 * @param parameters as "name=value"
 * @param reduced the further parameters that shrink it to a scale
 */
public record Entry(
        Group group,
        String method,
        List<String> parameters,
        Map<Scale, List<String>> reduced,
        boolean singleThreaded,
        Integer loadPercent) {
    static Entry of(Group group, String method, String... parameters) {
        return new Entry(group, method, List.of(parameters), Map.of(), false, null);
    }

    Entry at(Scale scale, String... scaleParameters) {
        Map<Scale, List<String>> more = new HashMap<>(reduced);
        more.put(scale, List.of(scaleParameters));
        return new Entry(group, method, parameters, more, singleThreaded, loadPercent);
    }

    Entry sized(int tiny, int quick) {
        return at(Scale.TINY, "size=" + tiny).at(Scale.QUICK, "size=" + quick);
    }

    Entry onOneThread() {
        return new Entry(group, method, parameters, reduced, true, loadPercent);
    }

    Entry pacedAt(int percent) {
        return new Entry(group, method, parameters, reduced, singleThreaded, percent);
    }

    public String name() {
        String name = method.replaceFirst("\\.run$", "");
        return parameters.isEmpty() ? name : name + " " + String.join(" ", parameters);
    }

    String qualifiedMethod() {
        return "org.numagen.jmh." + group + "." + method;
    }

    /** Paced requests keep time by the clock, and so cannot take turns. */
    public Workload plan(Scale scale, Grid grid, boolean wantsLockstep) {
        boolean lockstep = wantsLockstep && loadPercent == null;
        List<String> arguments = new ArrayList<>(List.of(qualifiedMethod()));
        Stream.concat(parameters.stream(), reduced.getOrDefault(scale.inputs(), List.of()).stream())
                .forEach(parameter -> arguments.addAll(List.of("-p", parameter)));
        Group.Timing timing = group.timing(scale);
        // The fork is the unit of the statistics, so it has more than one iteration only to take
        // turns.
        int warmUps = lockstep ? Turns.WARM_UP : 1;
        int measured = lockstep ? Turns.MEASURED : 1;
        arguments.addAll(
                timing.warmupMillis() == 0
                        ? List.of("-wi", "0")
                        : List.of(
                                "-wi", "" + warmUps, "-w", timing.warmupMillis() / warmUps + "ms"));
        arguments.addAll(
                List.of("-i", "" + measured, "-r", timing.measurementMillis() / measured + "ms"));
        Grid own = singleThreaded ? grid.withThreads(List.of()) : grid;
        return own.plan(name(), group.toString(), arguments, loadPercent, lockstep);
    }
}
