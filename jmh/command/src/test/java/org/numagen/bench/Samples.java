// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.numagen.bench.report.TerminalReport;
import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Jdk;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.NumaNode;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Made-up results for tests. */
public final class Samples {
    public static final Jdk JDK = new Jdk("25", "0");

    private Samples() {}

    /** A machine with twelve CPUs and 16 GB on each node. */
    public static Machine machine(int nodeCount) {
        List<NumaNode> nodes = new ArrayList<>();
        for (int id = 0; id < nodeCount; id++) {
            List<Integer> cpus = IntStream.range(12 * id, 12 * id + 12).boxed().toList();
            nodes.add(new NumaNode(id, cpus, 16L << 30, List.of()));
        }
        return new Machine("CPU", 12 * nodeCount, (16L << 30) * nodeCount, "Linux", nodes);
    }

    public static Cell cell(String collector, double... seconds) {
        return cell(new Configuration(collector, null, null, null, null, List.of()), seconds);
    }

    public static Cell cell(Configuration configuration, double... seconds) {
        return new Cell(configuration, DoubleStream.of(seconds).mapToObj(Samples::run).toList());
    }

    public static Run run(double seconds) {
        return Run.ok(Map.of(Metric.WALL_SECONDS, seconds));
    }

    public static Results program(String name, Cell... cells) {
        Workload workload =
                new Workload(
                        name, "program", List.of(name), null, null, null, null, List.of(cells));
        return Results.plan(Results.Kind.PROGRAM, name, JDK, 3, List.of(workload));
    }

    /** The report, with single spaces. */
    public static String terminal(Results results) {
        StringWriter text = new StringWriter();
        TerminalReport.print(results, new PrintWriter(text));
        return text.toString().replaceAll(" +", " ");
    }

    public static void assertContains(String text, String part) {
        assertTrue(text.contains(part), () -> "'" + part + "' is not in:\n" + text);
    }
}
