// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.launch.JavaCommand;
import org.numagen.bench.launch.Jdks;
import org.numagen.bench.launch.ProgramLauncher;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Runs the user's own program under each collector. */
@Command(
        name = "compare",
        showEndOfOptionsDelimiterInUsageHelp = true,
        description =
                "Run your own program under each collector, and say whether NumaGen helps it.")
final class CompareCommand extends MeasuringCommand {
    private static final int DEFAULT_FORKS = 5;

    @Option(
            names = "--same-output",
            description =
                    "Count a run as a wrong answer if its standard output differs from a stock"
                            + " collector's.")
    private boolean sameOutput;

    @Option(
            names = "--input",
            paramLabel = "FILE",
            description = "The program's standard input (default: empty).")
    private Optional<Path> input = Optional.empty();

    @Parameters(
            arity = "1..*",
            paramLabel = "JAVA_ARGUMENT",
            description = "What you would pass to java. The program must end by itself.")
    private List<String> arguments;

    @Override
    public Integer call() throws IOException, InterruptedException {
        input.ifPresent(file -> UserError.unlessFile(file, "the input"));
        JavaCommand command = JavaCommand.parse(arguments, System.getenv());
        if (!command.removed().isEmpty()) {
            notes().printf(
                            "Leaving out %s: each run selects its own collector.%n",
                            String.join(" ", command.removed()));
        }
        List<Collector> collectors = new ArrayList<>(Collector.standardFor(Machine.current()));
        command.removed()
                .forEach(option -> Collector.selectedBy(option).ifPresent(collectors::add));
        List<Configuration> configurations = gridOver(Grid.of(collectors)).configurations();
        Workload workload =
                Workload.plan(
                        command.name(),
                        "program",
                        command.arguments(List.of()),
                        null,
                        configurations);

        Jdks jdks = jdks();
        Results plan =
                jdks.plan(
                        Results.Kind.PROGRAM,
                        command.name() + " under each collector",
                        forksOr(DEFAULT_FORKS),
                        List.of(workload));
        jdks.requireSupport(plan, command.environment());
        ProgramLauncher launcher = new ProgramLauncher(jdks, command, input, timeout());
        Configuration trial = trialAmong(configurations);
        notes().printf("Trying the program once under %s.%n", trial.description());
        launcher.rehearse(workload, trial, sameOutput);
        // Never resumed: nothing tells whether the program has changed since.
        return measure(plan, "compare", true, launcher);
    }

    /** The likeliest to work: a stock collector in the largest heap. */
    private static Configuration trialAmong(List<Configuration> configurations) {
        return Collections.min(
                configurations,
                Comparator.comparing(Configuration::numaGen)
                        .thenComparing(
                                Configuration::heapMegabytes,
                                Comparator.nullsFirst(Comparator.reverseOrder())));
    }
}
