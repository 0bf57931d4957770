// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.numagen.bench.Samples.assertContains;
import static org.numagen.bench.Samples.cell;
import static org.numagen.bench.Samples.terminal;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.numagen.bench.Samples;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Jdk;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.bench.stats.Estimate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

class ReportTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    8  | 8.1  | 7.9  | NumaGen is faster than its best peer, G1: it takes 20% less time.
                    15 | 15.1 | 14.9 | NumaGen is slower than its best peer, G1: it takes 50% more time.
                    7  | 11   | 9    | no measurable difference in time between NumaGen and its best peer, G1.
                    """)
    void endsInAVerdictAgainstTheBestPeer(
            double first, double second, double third, String verdict) {
        Results results =
                Samples.program(
                        "app",
                        cell("NumaGen", first, second, third),
                        cell("Parallel", 12, 12, 12),
                        cell("G1", 10, 10, 10),
                        cell("ZGC", 1, 1, 1));
        assertEquals("Verdict: " + verdict, terminal(results).lines().toList().getLast());
    }

    @Test
    void migrationIsHeldAgainstNumaGenWithoutIt() {
        String report =
                Samples.terminal(
                        Samples.program(
                                "app",
                                Samples.cell("NumaGen", 1, 2, 4),
                                Samples.cell("NumaGen-static", 2, 4, 8),
                                Samples.cell("NumaGen-control", 2.02, 4.04, 8.08)));
        assertContains(report, "Time against NumaGen-static");
        assertContains(report, "| app | 0.500 (0.500 to 0.500) | 1.010 (1.010 to 1.010) |");
    }

    @Test
    void anEarlierNumaGenIsARivalButItsControlIsNot() {
        String report =
                terminal(
                        Samples.program(
                                        "app",
                                        cell("NumaGen", 1, 2),
                                        cell("NumaGen@peer", 2, 4),
                                        cell("Control@peer", 1, 2))
                                .withPeerJdk(new Jdk("25.1", "cafe")));
        assertContains(report, "JDK of the collectors marked @peer: 25.1, VM checksum cafe");
        assertContains(report, "Control@peer is NumaGen@peer again.");
        assertContains(report, "| app, NumaGen@peer | not measured |");
        assertContains(report, "NumaGen is faster than its best peer, NumaGen@peer: it takes 50%");
        assertFalse(report.contains("against Control@peer"));
    }

    @Test
    void oneRunGivesNoVerdict() {
        assertContains(
                terminal(Samples.program("app", cell("NumaGen", 1), cell("G1", 9))),
                "Verdict: none. A single run");
    }

    @Test
    void aCrashIsNeitherANumberNorAGap() {
        Cell numaGen = cell("NumaGen", 1.11, 1.11);
        numaGen.runs().add(Run.without(Outcome.CRASHED, "SIGSEGV"));
        Results results = Samples.program("app", numaGen, cell("G1", 2, 2, 2), cell("ZGC"));
        String report = terminal(results);
        assertContains(report, "| app | NumaGen | crashed (1 of 3) | SIGSEGV |");
        assertContains(report, "| app | crashed (1 of 3) | 2.00 ± 0.00 s | not run |");
        assertContains(report, "Verdict: none. NumaGen: crashed (1 of 3).");
        assertFalse(report.contains("1.11"));
        assertEquals(
                List.of("NumaGen at app: crashed (1 of 3)"),
                new Charts(results).all().getFirst().problems());
    }

    @Test
    void drawsSpeedupPerPolicy() {
        List<Cell> cells = new ArrayList<>();
        Grid grid =
                new Grid(
                        List.of(Collector.NUMAGEN),
                        List.of("local", "node:0"),
                        List.of(4, 1),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of());
        Iterator<Double> seconds = List.of(2.0, 5.0, 8.0, 10.0).iterator();
        grid.configurations()
                .forEach(configuration -> cells.add(cell(configuration, seconds.next())));
        Results results = Samples.program("app", cells.toArray(Cell[]::new));
        assertContains(terminal(results), "| app, 4 threads | 4.00 | 2.00 |");
        List<Chart> charts =
                new Charts(results)
                        .all().stream()
                                .filter(chart -> chart.kind() == Chart.Kind.SPEEDUP)
                                .toList();
        assertEquals(
                List.of("Speedup: NumaGen (local)", "Speedup: NumaGen (node:0)"),
                charts.stream().map(Chart::title).toList());
        assertEquals(
                List.of(1, 4),
                charts.getFirst().series().getFirst().points().stream()
                        .map(Chart.Point::position)
                        .toList());
    }

    @Test
    void theUsersTextStaysText(@TempDir Path directory) throws IOException {
        String name = "\"></script><blink>a|b\033[2J";
        Cell failed =
                new Cell(cell("ZGC").configuration(), List.of(Run.without(Outcome.FAILED, name)));
        Results results =
                Samples.program(name, cell("NumaGen", 1, 1, 1), cell("G1", 2, 2, 2), failed);
        HtmlReport.write(results, directory.resolve("page.html"));
        String page = Files.readString(directory.resolve("page.html"));
        assertFalse(page.contains("<blink>"));
        assertContains(page, "<h1>&quot;&gt;&lt;/script&gt;&lt;blink&gt;");
        assertFalse(
                Pattern.compile("<link|<script [^>]*src=").matcher(page).find(),
                "the page loads nothing");
        assertContains(terminal(results), "a\\|b [2J |");
    }

    @ParameterizedTest
    @CsvSource({
        "1.234, 1.23 ± 0.12 s",
        "0.1, 100 ± 10 ms",
        "0.00004567, 45.7 ± 4.6 µs",
        "0.0000000004, 0.400 ± 0.040 ns",
        "4321, 4321 ± 432 s"
    })
    void timesGetASuitableUnit(double seconds, String expected) {
        assertEquals(expected, Units.seconds(new Estimate(seconds, 0.9 * seconds, 1.1 * seconds)));
    }
}
