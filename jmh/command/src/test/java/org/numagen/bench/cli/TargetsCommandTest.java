// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.numagen.bench.Samples.assertContains;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Starts real VMs. */
class TargetsCommandTest {
    @TempDir Path directory;

    /** Returns the workloads that have runs afterwards. */
    private List<Workload> measure(String pattern, int forks) throws IOException {
        Path results = directory.resolve("my targets.json");
        Invocation targets =
                Invocation.measuring(
                        "targets",
                        results,
                        "--collectors=G1",
                        "--scale=tiny",
                        "--forks=" + forks,
                        pattern);
        assertEquals(0, targets.status(), targets.err());
        return ResultsFile.read(results).workloads().stream()
                .filter(workload -> workload.roundsBegun() > 0)
                .toList();
    }

    private static List<String> rounds(List<Workload> workloads) {
        return workloads.stream()
                .map(each -> each.name() + " " + each.roundsBegun() + "/" + each.forks())
                .toList();
    }

    @Test
    void partsAndFurtherForksAddUpInOneFile() throws IOException {
        List<Workload> first = measure("StartUp", 1);
        assertEquals(List.of("StartUp 10/10"), rounds(first));
        assertEquals(
                List.of("SharedCache 1/1", "StartUp 10/10"), rounds(measure("SharedCache", 1)));
        List<Workload> more = measure("StartUp", 2);
        assertEquals(List.of("SharedCache 1/1", "StartUp 20/20"), rounds(more));
        List<Run> runs = more.getLast().cells().getFirst().runs();
        assertEquals(first.getFirst().cells().getFirst().runs(), runs.subList(0, 10));
        assertEquals(more, measure("StartUp", 1));
    }

    @Test
    void runsOnlyTheCollectorsThatATargetNeeds() {
        String plan =
                Invocation.of(
                                "targets",
                                "--dry-run",
                                "--threads=2",
                                "--heaps=1g",
                                "openLoop",
                                "Minor")
                        .out();
        assertContains(
                plan,
                """

                NumaGen, 1024 MB: -XX:+UseNumaGenGC -Xms1024m -Xmx1024m
                NumaGen, 2 threads, 1024 MB: -XX:+UseNumaGenGC -XX:ParallelGCThreads=2 -Xms1024m -Xmx1024m
                ZGC, 2 threads, 1024 MB: -XX:+UseZGC -XX:ParallelGCThreads=2 -Xms1024m -Xmx1024m

                15 runs\
                """);
    }
}
