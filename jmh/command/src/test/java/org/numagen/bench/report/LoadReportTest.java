// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.numagen.bench.Samples;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Step;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.util.List;
import java.util.Map;

class LoadReportTest {
    private static Cell cell(String collector, double highest, Step... steps) {
        Run run =
                Samples.run(1e-4)
                        .with(Metric.HIGHEST_RATE, highest)
                        .with(Metric.LATENCY_LIMIT, 0.01)
                        .with(Metric.PAUSE_CPU_SECONDS, 1e-6)
                        .with(Metric.CONCURRENT_CPU_SECONDS, 2e-6);
        return new Cell(
                Samples.cell(collector).configuration(), List.of(run.withSteps(List.of(steps))));
    }

    private static Step step(double load, double millis) {
        return Step.of(Map.of(Metric.OFFERED_RATE, load, Metric.LATENCY_P999, millis / 1e3));
    }

    private final Results results =
            Results.plan(
                    Results.Kind.BENCHMARKS,
                    "Loads",
                    Samples.JDK,
                    1,
                    List.of(
                            new Workload(
                                    "A<B",
                                    Workload.LOAD_GROUP,
                                    List.of(),
                                    null,
                                    null,
                                    null,
                                    null,
                                    List.of(
                                            cell("NumaGen", 4000, step(5000, 20), step(4000, 1)),
                                            cell("G1", 0, step(1000, 50)),
                                            cell("ZGC", 2000, step(2000, 10)),
                                            cell("Shenandoah", 1000, step(1000, 10)),
                                            Samples.cell("Parallel")))));

    @Test
    void holdsNumaGenAgainstTheRivalThatCarriesMost() {
        String report = Samples.terminal(results);
        assertContains(report, "## Highest load with a p99.9 within 10.0 ms");
        assertContains(report, "| NumaGen | 4000 | 2.00 against ZGC | 10000 |");
        assertContains(report, "| G1 | none |");
        assertContains(report, "| Parallel | not run |");
        assertContains(report, "| G1 | 1000 | 50.0 ms |");
        assertContains(report, "| G1 | 1.00 µs | 2.00 µs | none | 3.00 µs |");
    }

    @Test
    void plotsInOrderOfLoadOnALogarithmicScale() {
        String svg = LoadPlot.svg(results).orElseThrow();
        assertContains(svg, "points=\"252,220 300,96\"");
        assertContains(svg, "A&lt;B");
    }
}
