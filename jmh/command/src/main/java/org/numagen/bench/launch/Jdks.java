// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** The JDK under test, and the peer JDK if there is one. */
public final class Jdks {
    private final JavaHome own;
    private final JavaHome peer;

    public Jdks(Path directory, Optional<Path> peerDirectory) throws IOException {
        own = JavaHome.at(directory, "Build one with 'make jdk', or name one with --jdk.");
        peer =
                peerDirectory.isEmpty()
                        ? null
                        : JavaHome.at(
                                peerDirectory.get(),
                                "--peer-jdk takes the directory that has bin/java and release.");
    }

    JavaHome own() {
        return own;
    }

    JavaHome of(Configuration configuration) {
        return configuration.onPeerJdk() ? peer : own;
    }

    /** A plan for these JDKs, starting now. */
    public Results plan(Results.Kind kind, String title, int forks, List<Workload> workloads)
            throws IOException {
        Results plan = Results.plan(kind, title, own.describe(), forks, workloads);
        return peer == null ? plan : plan.withPeerJdk(peer.describe());
    }

    /** Finds a collector or option that its JDK refuses now, rather than in every run. */
    public void requireSupport(Results plan, Map<String, String> environment)
            throws IOException, InterruptedException {
        // The largest heap of each: one that is too small for a collector is a result, not a
        // mistake.
        Comparator<Configuration> byHeap =
                Comparator.comparing(
                        Configuration::heapMegabytes,
                        Comparator.nullsFirst(Comparator.naturalOrder()));
        Map<String, Configuration> contenders =
                plan.cells()
                        .map(Cell::configuration)
                        .collect(
                                Collectors.toMap(
                                        Configuration::contender,
                                        each -> each,
                                        BinaryOperator.maxBy(byHeap),
                                        LinkedHashMap::new));
        for (Configuration configuration : contenders.values()) {
            of(configuration).requireSupport(configuration, environment);
        }
    }
}
