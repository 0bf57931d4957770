// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Runs the user's own program, in the current directory. An operation is one whole run. */
public final class ProgramLauncher implements Launcher {
    private static final String OUTPUT = "output.txt";
    private static final String ERRORS = "errors.txt";

    private final Jdks jdks;
    private final JavaCommand command;
    private final Optional<Path> input;
    private final Duration timeout;
    private byte[] expectedOutput;

    public ProgramLauncher(Jdks jdks, JavaCommand command, Optional<Path> input, Duration timeout) {
        this.jdks = jdks;
        this.command = command;
        this.input = input;
        this.timeout = timeout;
    }

    /**
     * Runs the program once without measuring. That fills the file cache for every collector alike,
     * finds a broken command early, and gives the output that later runs may be held to.
     */
    public void rehearse(Workload workload, Configuration configuration, boolean holdToOutput)
            throws IOException, InterruptedException {
        Path directory = Files.createTempDirectory("numagen-bench");
        Run run = launch(workload, configuration, directory);
        if (run.outcome() != Outcome.OK) {
            throw new UserError(
                    "the trial run under %s gave no result (%s): %s",
                    configuration.collector(),
                    run.outcome().label(),
                    run.withLogsIn(directory).detail());
        }
        expectedOutput = holdToOutput ? Files.readAllBytes(directory.resolve(OUTPUT)) : null;
        Directories.delete(directory);
    }

    @Override
    public Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(configuration.vmOptions());
        options.addAll(MeteredVm.loggingOptions(directory));
        ProcessBuilder java =
                new ProcessBuilder(jdks.of(configuration).java())
                        .redirectOutput(directory.resolve(OUTPUT).toFile())
                        .redirectError(directory.resolve(ERRORS).toFile());
        java.command().addAll(command.arguments(options));
        java.environment().clear();
        java.environment().putAll(command.environment());
        input.ifPresent(file -> java.redirectInput(file.toFile()));

        MeteredVm vm = MeteredVm.run(java, directory, timeout);
        if (vm.accident().isPresent()) {
            return vm.accident().get();
        }
        if (vm.status() != 0) { // HotSpot reports its own start-up errors on standard output.
            return vm.failure(
                    directory.resolve(Files.size(directory.resolve(ERRORS)) > 0 ? ERRORS : OUTPUT));
        }
        if (expectedOutput != null
                && !Arrays.equals(expectedOutput, Files.readAllBytes(directory.resolve(OUTPUT)))) {
            return Run.without(Outcome.WRONG_ANSWER, "its output differs from that of the trial");
        }
        return Run.ok(vm.metrics());
    }
}
