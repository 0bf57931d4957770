// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.launch.Experiment;
import org.numagen.bench.launch.Jdks;
import org.numagen.bench.launch.Launcher;
import org.numagen.bench.launch.Resumption;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.report.HtmlReport;
import org.numagen.bench.report.TerminalReport;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The options and the steps that all commands but {@code report} share. */
abstract class MeasuringCommand implements Callable<Integer> {
    /** The directory of the launcher script, which sets this property. */
    private static final Path HOME = Path.of(System.getProperty("numagen.home", "build"));

    @Option(
            names = "--collectors",
            split = ",",
            paramLabel = "NAME",
            converter = Converters.CollectorName.class,
            completionCandidates = Converters.CollectorName.class,
            description =
                    "Any of ${COMPLETION-CANDIDATES}. G1-10ms has a pause goal, and G1@peer is that"
                            + " of --peer-jdk.")
    private List<Collector> collectors = List.of();

    @Option(
            names = "--placements",
            split = ",",
            paramLabel = "POLICY",
            converter = Converters.Placement.class,
            description = "NumaGen's policies: local, interleave, node:N, remote, kernel.")
    private List<String> placements = List.of();

    @Option(
            names = "--heaps",
            split = ",",
            paramLabel = "SIZE",
            converter = Converters.Heap.class,
            description = "Heap sizes such as 512m,4g, each given as both -Xms and -Xmx.")
    private List<Integer> heaps = List.of();

    @Option(
            names = "--forks",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Runs of each configuration, each in a fresh VM.")
    private Integer forks;

    @Option(
            names = "--vm-option",
            paramLabel = "OPTION",
            description = "A VM option for every collector. May be repeated.")
    private List<String> vmOptions = List.of();

    @Option(
            names = "--numagen-option",
            paramLabel = "OPTION",
            description = "A VM option for NumaGen alone, of either JDK. May be repeated.")
    private List<String> numaGenOptions = List.of();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            defaultValue = "1800",
            converter = Converters.Count.class,
            description = "The limit for one run (default: ${DEFAULT-VALUE}).")
    private int timeoutSeconds;

    @Option(
            names = "--jdk",
            paramLabel = "DIRECTORY",
            description = "The JDK to measure (default: jdk, beside this command).")
    private Path jdk = HOME.resolve("jdk");

    @Option(
            names = "--peer-jdk",
            paramLabel = "DIRECTORY",
            description = "A second JDK, such as a newer release or an earlier build of NumaGen.")
    private Optional<Path> peerJdk = Optional.empty();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "The results file (default: in results, beside this command). The page goes"
                            + " next to it.")
    private Path output;

    @Spec private CommandSpec spec;

    final Jdks jdks() throws IOException {
        return new Jdks(jdk, peerJdk);
    }

    final Duration timeout() {
        return Duration.ofSeconds(timeoutSeconds);
    }

    final int forksOr(int otherwise) {
        return Objects.requireNonNullElse(forks, otherwise);
    }

    /**
     * The command's defaults, with the levels replaced and the options added that the user gave.
     */
    final Grid gridOver(Grid defaults) {
        Optional<Collector> onPeerJdk =
                collectors.stream().filter(Collector::onPeerJdk).findFirst();
        if (onPeerJdk.isPresent() && peerJdk.isEmpty()) {
            throw new UserError("%s needs --peer-jdk", onPeerJdk.get());
        }
        if (onPeerJdk.isEmpty() && peerJdk.isPresent()) {
            throw new UserError(
                    "--peer-jdk needs one of its collectors in --collectors, such as G1@peer");
        }
        return new Grid(
                givenOr(collectors, defaults.collectors()),
                givenOr(placements, defaults.placements()),
                defaults.threads(),
                givenOr(heaps, defaults.heapMegabytes()),
                List.of(),
                vmOptions,
                Stream.concat(defaults.numaGenOptions().stream(), numaGenOptions.stream())
                        .toList());
    }

    /** The same, with the levels of a sweep. A default heap yields to factors too. */
    final Grid gridOver(Grid defaults, SweepOptions sweep) {
        Grid grid = gridOver(defaults).withThreads(givenOr(sweep.threads, defaults.threads()));
        return heaps.isEmpty() && sweep.heapFactors.isEmpty()
                ? grid.withHeaps(defaults.heapMegabytes(), defaults.heapFactors())
                : grid.withHeaps(heaps, sweep.heapFactors);
    }

    static <T> List<T> givenOr(List<T> given, List<T> otherwise) {
        return given.isEmpty() ? otherwise : given;
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    final PrintWriter notes() {
        return spec.commandLine().getErr();
    }

    /** Whether this invocation is to run a workload of its plan. */
    boolean runsNow(Workload workload) {
        return true;
    }

    /** Carries out the plan, reports on it, and returns the exit status. */
    final int measure(Results plan, String defaultName, boolean fresh, Launcher launcher)
            throws IOException, InterruptedException {
        Path file =
                Objects.requireNonNullElse(
                        output, HOME.resolve("results").resolve(defaultName + ".json"));
        Results results = Resumption.resumeOrStart(plan, file, fresh, notes());
        new Experiment(results, this::runsNow, file, launcher, timeout(), notes()).run();
        Path page = ResultsFile.sibling(file, ".html");
        HtmlReport.write(results, page);
        notes().printf("Results: %s%nPage: %s%n%n", file, page);
        TerminalReport.print(results, out());
        return results.anyFailed() ? Main.RUN_FAILED : 0;
    }
}
