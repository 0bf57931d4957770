// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * Carries out what is left of a plan, saving after every run.
 *
 * <p>It goes in rounds of one run per cell, so that a drift in the machine's speed touches all
 * collectors alike, and each round starts a workload with the next collector in turn.
 */
public final class Experiment {
    /** Ctrl-C reaches the measured VM and this one at once, and that one may end first. */
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(200);

    private final Results results;
    private final Results part;
    private final Path file;
    private final Launcher launcher;
    private final Progress progress;
    private volatile boolean interrupted;

    /** Only the picked workloads are run. The others stay in the file as they are. */
    public Experiment(
            Results results,
            Predicate<Workload> picked,
            Path file,
            Launcher launcher,
            PrintWriter progress) {
        this.results = results;
        this.part = results.withWorkloads(results.workloads().stream().filter(picked).toList());
        this.file = file;
        this.launcher = launcher;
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
            for (Cell cell : contenders) {
                if (cell.runs().size() == round && cell.runsLeft(results.forksOf(workload)) > 0) {
                    progress.starting(workload, cell);
                    Run run = measure(workload, cell.configuration());
                    cell.runs().add(run);
                    ResultsFile.write(results, file);
                    progress.finished(run);
                }
            }
        }
    }

    private Run measure(Workload workload, Configuration configuration)
            throws IOException, InterruptedException {
        Path logs = Files.createDirectories(ResultsFile.sibling(file, "-logs").toAbsolutePath());
        Path directory =
                Files.createTempDirectory(logs, workload.name().replaceAll("\\W+", "-") + "-");
        long start = System.nanoTime();
        Run run = launcher.launch(workload, configuration, directory);
        run = run.withElapsedSeconds((System.nanoTime() - start) / 1_000_000 / 1e3);
        if (run.outcome().failure()) {
            Thread.sleep(SIGNAL_DELAY);
        }
        if (interrupted) {
            Thread.sleep(Long.MAX_VALUE); // A run that was cut short must not be recorded.
        }
        if (run.outcome().failure()) {
            return run.withLogsIn(directory);
        }
        Directories.delete(directory);
        logs.toFile().delete(); // Succeeds only if no failure has left its logs there.
        return run;
    }

    private void interrupt() {
        interrupted = true;
        Watchdog.killDescendants();
        progress.interrupted(file);
    }
}
