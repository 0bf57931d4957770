// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Gatherers;

/**
 * Carries out what is left of a plan, saving after every run.
 *
 * <p>It goes in rounds of one run per cell, so that a drift in the machine's speed touches all
 * collectors alike, and each round starts a workload with the next collector in turn. In lockstep,
 * the runs of one setting are made together.
 */
public final class Experiment {
    /** Ctrl-C reaches the measured VM and this one at once, and that one may end first. */
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(200);

    private final Results results;
    private final Results part;
    private final Path file;
    private final Launcher launcher;
    private final Duration timeout;
    private final Progress progress;
    private volatile boolean interrupted;

    /** Only the picked workloads are run. The others stay in the file as they are. */
    public Experiment(
            Results results,
            Predicate<Workload> picked,
            Path file,
            Launcher launcher,
            Duration timeout,
            PrintWriter progress) {
        this.results = results;
        this.part = results.withWorkloads(results.workloads().stream().filter(picked).toList());
        this.file = file;
        this.launcher = launcher;
        this.timeout = timeout;
        this.progress = new Progress(part, progress);
    }

    public void run() throws IOException, InterruptedException {
        ResultsFile.write(results, file);
        Thread onSignal = new Thread(this::interrupt);
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            for (int round = 0; part.runsLeft() > 0; round++) {
                for (Workload workload : part.workloads()) {
                    runRound(workload, round);
                }
            }
        } finally {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        }
    }

    private void runRound(Workload workload, int round) throws IOException, InterruptedException {
        for (List<Cell> contenders : workload.cellsBySetting()) {
            Collections.rotate(contenders, -round);
            contenders.removeIf(
                    cell ->
                            cell.runs().size() != round
                                    || cell.runsLeft(results.forksOf(workload)) == 0);
            int together = workload.takesTurns() ? Math.max(1, contenders.size()) : 1;
            for (List<Cell> cells :
                    contenders.stream().gather(Gatherers.windowFixed(together)).toList()) {
                progress.starting(workload, cells);
                List<Run> runs =
                        measure(workload, cells.stream().map(Cell::configuration).toList());
                for (int i = 0; i < cells.size(); i++) {
                    cells.get(i).runs().add(runs.get(i));
                }
                ResultsFile.write(results, file);
                progress.finished(cells);
            }
        }
    }

    private List<Run> measure(Workload workload, List<Configuration> configurations)
            throws IOException, InterruptedException {
        Path logs = Files.createDirectories(ResultsFile.sibling(file, "-logs").toAbsolutePath());
        List<Path> directories = new ArrayList<>();
        for (int i = 0; i < configurations.size(); i++) {
            directories.add(
                    Files.createTempDirectory(logs, workload.name().replaceAll("\\W+", "-") + "-"));
        }

        long start = System.nanoTime();
        List<Run> runs = launchInHeap(workload, configurations, directories);
        double seconds = (System.nanoTime() - start) / runs.size() / 1_000_000 / 1e3;
        if (runs.stream().anyMatch(run -> run.outcome().failure())) {
            Thread.sleep(SIGNAL_DELAY);
        }
        waitIfInterrupted();

        List<Run> kept = new ArrayList<>();
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i).withElapsedSeconds(seconds);
            if (run.outcome().failure()) {
                kept.add(run.withLogsIn(directories.get(i)));
            } else {
                kept.add(run);
                Directories.delete(directories.get(i));
            }
        }
        logs.toFile().delete(); // Succeeds only if no failure has left its logs there.
        return kept;
    }

    /**
     * The configurations share a setting. If it gives the heap as a factor, the minimum is needed.
     */
    private List<Run> launchInHeap(
            Workload workload, List<Configuration> configurations, List<Path> directories)
            throws IOException, InterruptedException {
        Configuration setting = configurations.getFirst();
        if (setting.heapFactor() == null) {
            return launch(workload, configurations, directories);
        }
        int minimum;
        Path probes = Files.createDirectory(directories.getFirst().resolve("minimum-heap"));
        try {
            minimum = MinimumHeaps.megabytes(launcher, workload, setting, probes);
        } catch (MinimumHeaps.NotFound e) {
            return Collections.nCopies(configurations.size(), e.run);
        }
        int megabytes = MinimumHeaps.inSteps(setting.heapFactor() * minimum);
        List<Configuration> sized =
                configurations.stream().map(each -> each.withHeapOptions(megabytes)).toList();
        return launch(workload, sized, directories).stream()
                .map(run -> run.with(Metric.MINIMUM_HEAP_BYTES, (long) minimum << 20))
                .toList();
    }

    private List<Run> launch(
            Workload workload, List<Configuration> configurations, List<Path> directories)
            throws IOException, InterruptedException {
        waitIfInterrupted();
        if (!workload.takesTurns()) {
            return List.of(
                    launcher.launch(workload, configurations.getFirst(), directories.getFirst()));
        }
        List<Lockstep.Launch> launches = new ArrayList<>();
        for (Configuration configuration : configurations) {
            Path directory = directories.get(launches.size());
            launches.add(
                    option ->
                            launcher.launch(workload, configuration.withOption(option), directory));
        }
        // A pre-touched heap is resident whether it is used or not.
        return Lockstep.run(launches, timeout).stream()
                .map(run -> run.without(Metric.PEAK_RSS_BYTES))
                .toList();
    }

    /** A run that was cut short must not be recorded, and no other begun. */
    private void waitIfInterrupted() throws InterruptedException {
        if (interrupted) {
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    private void interrupt() {
        interrupted = true;
        Watchdog.killDescendants();
        progress.interrupted(file);
    }
}
