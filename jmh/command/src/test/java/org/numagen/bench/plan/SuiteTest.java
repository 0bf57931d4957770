// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.numagen.bench.Samples;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.migration.Readers;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

class SuiteTest {
    @Test
    void catalogueMatchesTheJar() {
        OutputFormat silent =
                OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
        Map<String, Set<String>> parameters =
                BenchmarkList.defaultList().getAll(silent, List.of()).stream()
                        .collect(
                                Collectors.toMap(
                                        BenchmarkListEntry::getUsername,
                                        benchmark ->
                                                benchmark.getParams().orElse(Map.of()).keySet()));
        assertEquals(
                parameters.keySet(),
                Suite.ALL.entries().stream()
                        .map(Entry::qualifiedMethod)
                        .collect(Collectors.toSet()));
        // JMH ignores a parameter that it does not know, and would run at the full size.
        for (Entry entry : Suite.ALL.entries()) {
            List<String> given = new ArrayList<>(entry.parameters());
            entry.reduced().values().forEach(given::addAll);
            Set<String> known = parameters.get(entry.qualifiedMethod());
            for (String parameter : given) {
                assertTrue(known.contains(parameter.split("=")[0]), entry.name() + " " + parameter);
            }
        }
    }

    @Test
    void numaSuiteComparesMigrationOnTwoNodes() {
        assertEquals(
                List.of("NumaGen", "NumaGen-static", "Parallel-NUMA", "G1-NUMA", "ZGC"),
                Suite.NUMA.grid(Samples.machine(2), Suite.NUMA.scale()).configurations().stream()
                        .map(Configuration::contender)
                        .toList());
        List<String> names = Suite.NUMA.entries().stream().map(Entry::name).toList();
        assertTrue(names.contains("Numa01"));
        for (Readers.Shape shape : Readers.Shape.values()) {
            assertTrue(names.contains("Readers shape=" + shape), shape.name());
        }
    }

    @Test
    void numaSuiteTakesUnderHalfAnHour() {
        double startUpAndLoading = 3.5;
        Scale scale = Suite.NUMA.scale();
        Grid grid = Suite.NUMA.grid(Samples.machine(2), scale);
        double seconds = 0;
        for (Entry entry : Suite.NUMA.entries()) {
            Workload workload = entry.plan(scale, grid, false);
            double run = Group.leastSeconds(workload, scale) + startUpAndLoading;
            if (entry.name().endsWith(Readers.Shape.SWAPPED.name())) {
                run += entry.group().timing(scale).warmupMillis() / 1e3;
            }
            seconds += run * workload.cells().size() * Suite.NUMA.forks();
        }
        assertTrue(seconds < 30 * 60, seconds + " s");
    }

    @Test
    void paperGridFillsALargeMachine() {
        Grid grid = Suite.PAPER.grid(Samples.machine(4), Scale.FULL);
        assertEquals(List.of(1, 2, 4, 8, 12, 16, 24, 32, 48), grid.threads());
        assertEquals(
                List.of(
                        "NumaGen (local)",
                        "NumaGen (interleave)",
                        "NumaGen (node:0)",
                        "Parallel",
                        "Parallel-NUMA",
                        "G1",
                        "G1-NUMA",
                        "ZGC"),
                grid.configurations().stream().map(Configuration::contender).distinct().toList());
        assertEquals(9 * 8, grid.configurations().size());
        assertEquals(
                List.of(
                        "-XX:+UseNumaGenGC",
                        "-XX:NumaGenPlacement=interleave",
                        "-XX:ParallelGCThreads=1",
                        "-Xms12288m",
                        "-Xmx12288m",
                        "-XX:NumaGenPinThreads=spread"),
                grid.configurations().get(1).vmOptions());
    }

    @Test
    void paperGridShrinksToOneNode() {
        assertEquals(
                List.of("NumaGen (local)", "Parallel", "G1", "ZGC"),
                Suite.PAPER.grid(Samples.machine(1), Scale.FULL).configurations().stream()
                        .map(Configuration::contender)
                        .distinct()
                        .toList());
    }
}
