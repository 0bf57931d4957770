// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.numagen.bench.Samples.assertContains;
import static org.numagen.jmh.support.Metric.ESCAPED_SHARE;
import static org.numagen.jmh.support.Metric.LIVE_BYTES;
import static org.numagen.jmh.support.Metric.OPERATIONS;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PAUSE_SECONDS;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;

import org.junit.jupiter.api.Test;
import org.numagen.bench.Samples;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.plan.Scale;
import org.numagen.bench.plan.TargetPlan;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.jmh.support.Metric;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Fills the real plan with made-up runs. */
class TargetResultsTest {
    private static final int ROUNDS = 3;
    private static final Run ORDINARY =
            Run.ok(
                    Map.of(
                            WALL_SECONDS,
                            1.0,
                            OPERATIONS,
                            1.0,
                            ESCAPED_SHARE,
                            0.5,
                            PAUSES,
                            100.0,
                            PAUSE_SECONDS,
                            1.0,
                            PEAK_RSS_BYTES,
                            1000.0,
                            LIVE_BYTES,
                            1e6));

    private Results results = plan(Scale.MEDIUM);

    private static Results plan(Scale scale, Collector... collectors) {
        TargetPlan plan =
                new TargetPlan(
                        Samples.machine(1),
                        scale,
                        Grid.of(List.of(collectors)),
                        Optional.of(new Dacapo(Path.of("dacapo.jar"))));
        return Results.plan(Results.Kind.BENCHMARKS, "", Samples.JDK, ROUNDS, plan.workloads());
    }

    /** The runs of each cell whose workload and collector match the regular expressions. */
    private Stream<List<Run>> runs(String workloads, String collectors) {
        return results.workloads().stream()
                .filter(workload -> workload.name().matches(workloads))
                .flatMap(workload -> workload.cells().stream())
                .filter(cell -> cell.configuration().collector().matches(collectors))
                .map(cell -> cell.runs());
    }

    private void run(String workloads) {
        runs(workloads, ".*").forEach(runs -> runs.addAll(List.of(ORDINARY, ORDINARY, ORDINARY)));
    }

    /** Takes one value for all rounds, or one for each. */
    private void set(String workloads, String collectors, Metric metric, double... values) {
        for (List<Run> runs : runs(workloads, collectors).toList()) {
            for (int round = 0; round < ROUNDS; round++) {
                runs.set(round, runs.get(round).with(metric, values[round % values.length]));
            }
        }
    }

    @Test
    void theMeanIsOverLibrariesAndDacapoAndNeedsThemAll() {
        run(".*");
        set("Dmm", "NumaGen", WALL_SECONDS, 100);
        set("fop", "NumaGen", WALL_SECONDS, Math.pow(0.9, 14));
        set("fop", "Control", WALL_SECONDS, 1e-9);
        assertContains(
                Samples.terminal(results),
                "| 1024 MB | NumaGen | 0.900 (0.900 to 0.900) | over 14 workloads |");
        assertContains(
                Samples.terminal(results),
                "| 2× minimum heap | NumaGen | 0.900 (0.900 to 0.900) |");

        runs("H2.*", "NumaGen")
                .forEach(runs -> runs.set(1, Run.without(Outcome.CRASHED, "SIGSEGV")));
        assertContains(
                Samples.terminal(results),
                "| incomplete | so far 0.893 (0.893 to 0.893) over 13 workloads");
    }

    @Test
    void showsTheControlAndPlotsTimeAgainstHeapSize() {
        run("Dmm|Smvm");
        set("Dmm", "Control", WALL_SECONDS, 1.21);
        set("Dmm", "NumaGen", WALL_SECONDS, 0.25);
        assertContains(
                Samples.terminal(results),
                "| Geometric mean, 1024 MB | 0.500 (0.500 to 0.500) | 1.000 (1.000 to 1.000) |"
                        + " 1.100 (1.100 to 1.100) |");

        Chart time =
                new Charts(results)
                        .all().stream()
                                .filter(chart -> chart.kind() == Chart.Kind.HEAP)
                                .findFirst()
                                .orElseThrow();
        assertEquals(List.of("2× minimum heap", "1024 MB"), time.categories());
        assertEquals(0.5, time.series().getFirst().points().getLast().value(), 1e-9);
    }

    @Test
    void thePeerJdkGivesRivals() {
        results =
                plan(
                        Scale.MEDIUM,
                        Collector.NUMAGEN,
                        Collector.NUMAGEN.ofPeerJdk(),
                        Collector.G1.ofPeerJdk());
        run("SharedCache|VirtualThreads");
        set("SharedCache", "NumaGen@peer", WALL_SECONDS, 4);
        set("SharedCache", "Control@peer", WALL_SECONDS, 4.84);
        set("SharedCache", "G1@peer", WALL_SECONDS, 0.25);
        assertContains(
                Samples.terminal(results),
                "| Geometric mean, 1024 MB | 0.500 (0.500 to 0.500) | 0.250 (0.250 to 0.250) |"
                        + " 1.100 (1.100 to 1.100) |");
    }

    @Test
    void aPeerWithoutFiguresMightHaveBeenTheBest() {
        run("fop");
        runs("fop", "G1").forEach(runs -> runs.set(1, Run.without(Outcome.CRASHED, "SIGSEGV")));
        assertContains(Samples.terminal(results), "| 1024 MB | NumaGen | G1: crashed (1 of 3) |");
    }

    @Test
    void showsTheMedianMinorAndTheYoungPauses() {
        run("MinorCollection.*|GlobalCollection.young size=16");
        set("Minor.*=30 .*=1", "NumaGen", Metric.MEDIAN_MINOR_SECONDS, 19e-6);
        set(".*young size=16", ".*", Metric.YOUNG_PAUSES, 4);
        set(".*young size=16", ".*", Metric.YOUNG_PAUSE_SECONDS, 0.012);
        assertContains(Samples.terminal(results), "| 19.0 ± 0.0 µs |");
        assertContains(Samples.terminal(results), "| 3.00 ± 0.00 ms |");
    }
}
