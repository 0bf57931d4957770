// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.numagen.bench.Samples.assertContains;
import static org.numagen.jmh.support.Metric.ESCAPED_SHARE;
import static org.numagen.jmh.support.Metric.LATENCY_P99;
import static org.numagen.jmh.support.Metric.LATENCY_P999;
import static org.numagen.jmh.support.Metric.LIVE_BYTES;
import static org.numagen.jmh.support.Metric.MEDIAN_MINOR_SECONDS;
import static org.numagen.jmh.support.Metric.OPERATIONS;
import static org.numagen.jmh.support.Metric.PAUSES;
import static org.numagen.jmh.support.Metric.PAUSE_SECONDS;
import static org.numagen.jmh.support.Metric.PEAK_RSS_BYTES;
import static org.numagen.jmh.support.Metric.WALL_SECONDS;
import static org.numagen.jmh.support.Metric.YOUNG_PAUSES;
import static org.numagen.jmh.support.Metric.YOUNG_PAUSE_SECONDS;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
class TargetTablesTest {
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

    /** A target's figures, each as "workload: figure: verdict". */
    private List<String> figures(Target target) {
        return new TargetTables(results)
                .figures().rows().stream()
                        .filter(row -> row.getFirst().equals(target.toString()))
                        .map(
                                row ->
                                        row.get(1)
                                                + ": "
                                                + row.get(2).replaceFirst(" [(±].*", "")
                                                + ": "
                                                + row.get(4))
                        .toList();
    }

    private void assertFigures(Target target, String... expected) {
        assertEquals(List.of(expected), figures(target));
    }

    private String verdict(Target target) {
        return new TargetTables(results).summary().rows().get(target.ordinal()).getLast();
    }

    @Test
    void thePlanHasAWorkloadForEveryTarget() {
        for (Target target : Target.values()) {
            assertEquals("not measured", verdict(target), target.name());
        }
        assertEquals(
                List.of("Targets"), new Tables(results).all().stream().map(Table::title).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "0.60, 0.61, met",
        "0.55, 0.70, not resolved",
        "0.66, 0.80, not resolved",
        "0.70, 0.71, missed"
    })
    void theWholeIntervalDecides(double usually, double once, String verdict) {
        run("Allocation.*");
        set("Allocation.*", "NumaGen", WALL_SECONDS, usually, once);
        assertEquals(verdict, verdict(Target.BANDWIDTH_TIME));
    }

    @Test
    void oneRunResolvesNothing() {
        runs("StartUp", ".*").forEach(runs -> runs.add(ORDINARY));
        assertFigures(Target.START_UP, "StartUp: 1.000: not resolved");
    }

    @Test
    void printsTheWorstFigureBesideItsLimit() {
        run("Allocation.*");
        set("Allocation.*", "NumaGen", WALL_SECONDS, 0.5);
        set("Allocation.megabyteArrays", "G1", WALL_SECONDS, 0.625);
        assertContains(
                Samples.terminal(results),
                "| Bandwidth-bound work: time / best peer's | ≤ 0.650 | 0.800 (0.800 to 0.800) |"
                        + " Allocation.megabyteArrays | missed (1 missed, 1 met) |");
    }

    @Test
    void aWorkloadsClassDoesNotDependOnWhatEscapes() {
        run("Dmm|Xalan.*|EscapeRate percent=0");
        set("Xalan.*|EscapeRate.*=0", "NumaGen", ESCAPED_SHARE, 0);
        set("Dmm", "NumaGen", WALL_SECONDS, 1.08);
        assertFigures(
                Target.GENEROUS_TIME,
                "Dmm, 12 threads, 1024 MB: 1.080: missed",
                "XalanTransform, 12 threads, 1024 MB: 1.000: met");
        assertFigures(
                Target.LOCAL_SHARE,
                "Dmm, 12 threads, 2× minimum heap: 0.500: missed",
                "Dmm, 12 threads, 1024 MB: 0.500: missed");
        assertFigures(Target.OTHER_TIME, "EscapeRate percent=0: 1.000: met");
        assertFigures(Target.RARE_PAUSES);
    }

    @Test
    void theMeanIsOverLibrariesAndDacapoAndNeedsThemAll() {
        run(".*");
        set("Dmm", "NumaGen", WALL_SECONDS, 100);
        set("fop", "NumaGen", WALL_SECONDS, Math.pow(0.9, 14));
        set("fop", "Control", WALL_SECONDS, 1e-9);
        assertFigures(Target.GENEROUS_MEAN_TIME, "Geometric mean: 0.900: met");
        assertFigures(Target.TIGHT_MEAN_TIME, "Geometric mean: 0.900: missed");

        runs("H2.*", "NumaGen")
                .forEach(runs -> runs.set(1, Run.without(Outcome.CRASHED, "SIGSEGV")));
        assertFigures(Target.GENEROUS_MEAN_TIME, "Geometric mean: incomplete: not measured");
        assertContains(verdict(Target.GENEROUS_TIME), "1 not measured");
        assertContains(
                Samples.terminal(results), "so far 0.893 (0.893 to 0.893) over 13 workloads");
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
    void thePeerJdkGivesRivalsAndIsHeldToNoTarget() {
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
        assertFigures(
                Target.OTHER_TIME, "SharedCache: 4.000: missed", "VirtualThreads: 1.000: met");
        assertContains(
                Samples.terminal(results),
                "| Geometric mean, 1024 MB | 0.500 (0.500 to 0.500) | 0.250 (0.250 to 0.250) |"
                        + " 1.100 (1.100 to 1.100) |");
    }

    @Test
    void aRingIsHeldToTheRenewedOneThatItTookTurnsWith() {
        run("Ring form=(ARRAY|HASH_MAP|RENEWED)");
        set("Ring form=ARRAY", "NumaGen", ESCAPED_SHARE, 0.09);
        set("Ring form=HASH_MAP", "NumaGen", ESCAPED_SHARE, 0.11);
        set("Ring form=HASH_MAP", "NumaGen-renewing", WALL_SECONDS, 0.8);
        assertFigures(
                Target.RING_SHARE,
                "Ring form=ARRAY, NumaGen: 0.910: met",
                "Ring form=HASH_MAP, NumaGen: 0.890: missed");
        assertFigures(
                Target.RING_TIME,
                "Ring form=ARRAY, NumaGen: 1.000: met",
                "Ring form=HASH_MAP, NumaGen: 1.250: missed");
        assertContains(Samples.terminal(results), "the VMs of 2 workloads took turns");
    }

    @Test
    void virtualThreadsThatBlockHaveTheirOwnLimit() {
        run("VirtualThreads.*");
        set("VirtualThreads.*", "NumaGen", WALL_SECONDS, 1.04);
        assertFigures(Target.BLOCKING_TIME, "VirtualThreads.blocking: 1.040: missed");
        assertFigures(Target.OTHER_TIME, "VirtualThreads: 1.040: met");
    }

    @Test
    void aPeerWithoutFiguresMightHaveBeenTheBest() {
        run("VirtualThreads");
        runs("VirtualThreads", "G1").forEach(List::clear);
        assertFigures(Target.OTHER_TIME, "VirtualThreads: G1: not run: not measured");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 3, 1000, 0.001: met",
        "0, 0, 100, 0.000: met",
        "0, 0, 10, 0.000: not resolved",
        "9, 9, 100, 0.090: missed",
        "0, 0, 0, Parallel had none: not measured"
    })
    void pausesAreCountedOverAllRuns(double usually, double once, double parallels, String figure) {
        run("Dmm alone");
        set("Dmm alone", "NumaGen", PAUSES, usually, once);
        set("Dmm alone", "Parallel", PAUSES, parallels);
        assertFigures(Target.RARE_PAUSES, "Dmm alone: " + figure);
    }

    @Test
    void footprintCountsOutsideLockstepAndInOneGigabyte() {
        run("Dmm.*|Raytracer.*");
        set("Dmm alone", "NumaGen", PEAK_RSS_BYTES, 300);
        assertFigures(Target.FOOTPRINT, "Raytracer alone: 1.000: missed", "Dmm alone: 0.300: met");
        results = plan(Scale.FULL);
        assertEquals("not measured (no workload qualifies)", verdict(Target.FOOTPRINT));
    }

    @Test
    void theServiceIsHeldToZgcsLatencyAndParallelsThroughput() {
        run("RequestService.*");
        set(".*openLoop", ".*", LATENCY_P99, 1);
        set(".*openLoop", "NumaGen", LATENCY_P999, 4);
        set(".*openLoop", "ZGC", LATENCY_P999, 2);
        set(".*peak", "NumaGen", WALL_SECONDS, 1.25);
        assertFigures(Target.LATENCY_P99, "RequestService.openLoop: 1.000: met");
        assertFigures(Target.LATENCY_P999, "RequestService.openLoop: 2.000: missed");
        assertFigures(Target.PEAK_THROUGHPUT, "RequestService.peak: 0.800: missed");
        set(".*peak", "NumaGen", WALL_SECONDS, 1.04);
        assertEquals("met", verdict(Target.PEAK_THROUGHPUT));
    }

    @Test
    void theMinorNeedsItsMedian() {
        run("Minor.*");
        assertEquals("not measured", verdict(Target.MEDIAN_MINOR));
        set("Minor.*", "NumaGen", MEDIAN_MINOR_SECONDS, 21e-6);
        assertContains(Samples.terminal(results), "| 21.0 ± 0.0 µs | ≤ 20.0 µs | missed |");
    }

    @Test
    void pausesAreHeldToParallelsAndToTheirOwnAtATenth() {
        run("Global.*");
        set(".*young.*", ".*", YOUNG_PAUSES, 10);
        set(".*young.*", ".*", YOUNG_PAUSE_SECONDS, 0.1);
        set(".*young size=160", "NumaGen", YOUNG_PAUSES, 2);
        set(".*full size=160", ".*", PAUSE_SECONDS, 13);
        set(".*young size=16", "Parallel", YOUNG_PAUSES, 10, 0);
        assertFigures(
                Target.PAUSE_LENGTH,
                "GlobalCollection.young size=16: a run had none: not measured",
                "GlobalCollection.young size=160: 5.000: missed",
                "GlobalCollection.full size=16: 1.000: met",
                "GlobalCollection.full size=160: 1.000: met");
        assertFigures(
                Target.PAUSE_GROWTH,
                "GlobalCollection.young size=160: 5.000: met",
                "GlobalCollection.full size=160: 13.000: missed");
    }

    @Test
    void otherResultsHaveNoTargets() {
        Results program = Samples.program("app", Samples.cell("NumaGen", 1), Samples.cell("G1", 1));
        assertFalse(Samples.terminal(program).contains("Target"));
    }
}
