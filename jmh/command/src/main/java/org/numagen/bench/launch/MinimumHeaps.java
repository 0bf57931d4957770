// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the least heap in which G1 runs a workload, by bisection with brief runs. */
final class MinimumHeaps {
    /** The result is at most this factor, or one step, above the true minimum. */
    private static final double PRECISION = 1.05;

    /** HotSpot rounds a heap up to a multiple of this. */
    private static final int STEP_MEGABYTES = 2;

    /** A run that takes this many times as long as with room to spare is thrashing. */
    private static final int THRASHING_FACTOR = 5;

    private final Launcher launcher;
    private final Workload brief;
    private final Configuration g1;
    private final Path directory;

    /** In the VM's default heap, the workload failed. */
    static final class NotFound extends Exception {
        private static final long serialVersionUID = 1;

        final transient Run run;

        NotFound(Run failed) {
            String doing = failed.outcome().failure() ? "finding the minimum heap under G1: " : "";
            run = Run.without(failed.outcome(), doing + failed.detail());
        }
    }

    private MinimumHeaps(
            Launcher launcher, Workload workload, Configuration setting, Path directory) {
        this.launcher = launcher;
        this.directory = directory;
        brief = workload.withArguments(briefly(workload));
        g1 =
                Grid.of(List.of(Collector.G1))
                        .withThreads(Stream.ofNullable(setting.threads()).toList())
                        .configurations()
                        .getFirst();
    }

    /**
     * Earlier runs hold the answer, so it outlasts an interruption. The directory is for probes.
     */
    static int megabytes(
            Launcher launcher, Workload workload, Configuration setting, Path directory)
            throws IOException, InterruptedException, NotFound {
        List<Double> known =
                workload.cells().stream()
                        .filter(
                                cell ->
                                        Objects.equals(
                                                cell.configuration().threads(), setting.threads()))
                        .flatMap(cell -> cell.runs().stream())
                        .map(run -> run.metrics().get(Metric.MINIMUM_HEAP_BYTES.key()))
                        .filter(Objects::nonNull)
                        .toList();
        return known.isEmpty()
                ? new MinimumHeaps(launcher, workload, setting, directory).search()
                : (int) (known.getFirst() / (1 << 20));
    }

    /** A second iteration shows what the first has left behind. */
    private static List<String> briefly(Workload workload) {
        List<String> arguments = new ArrayList<>(workload.arguments());
        if (workload.group().equals(Dacapo.GROUP)) {
            arguments.set(arguments.indexOf("-n") + 1, "2");
        } else {
            arguments.subList(arguments.indexOf("-wi"), arguments.size()).clear();
            arguments.addAll(List.of("-wi", "0", "-i", "2", "-r", "500ms"));
        }
        return arguments;
    }

    private int search() throws IOException, InterruptedException, NotFound {
        long start = System.nanoTime();
        Run roomy = launcher.launch(brief, g1, directory);
        if (roomy.outcome() != Outcome.OK) {
            throw new NotFound(roomy);
        }
        Duration limit = Duration.ofNanos(System.nanoTime() - start).multipliedBy(THRASHING_FACTOR);

        int fails = STEP_MEGABYTES;
        int runs = inSteps(roomy.get(Metric.PEAK_RSS_BYTES) / (1 << 20));
        while (runs > PRECISION * fails && runs > fails + STEP_MEGABYTES) {
            int middle = Math.min(inSteps(Math.sqrt((double) fails * runs)), runs - STEP_MEGABYTES);
            if (runsIn(middle, limit)) {
                runs = middle;
            } else {
                fails = middle;
            }
        }
        return runs;
    }

    static int inSteps(double megabytes) {
        return (int) Math.ceil(megabytes / STEP_MEGABYTES) * STEP_MEGABYTES;
    }

    private boolean runsIn(int megabytes, Duration limit) throws IOException, InterruptedException {
        Path probe = Files.createTempDirectory(directory, "probe");
        try (Watchdog _ = new Watchdog(limit)) {
            return launcher.launch(brief, g1.withHeapOptions(megabytes), probe).outcome()
                    == Outcome.OK;
        } finally {
            Directories.delete(probe);
        }
    }
}
