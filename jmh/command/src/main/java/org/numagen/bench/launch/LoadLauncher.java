// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import com.fasterxml.jackson.databind.ObjectMapper;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Step;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.service.Window;
import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.WrongAnswer;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a {@link LoadTrial} in a VM of its own. */
public record LoadLauncher(Jdks jdks, Duration timeout) implements Launcher {
    private static final String WRONG_ANSWER = WrongAnswer.class.getName() + ": ";

    @Override
    public Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        Path output = directory.resolve("output.txt");
        Path windows = directory.resolve("windows.json");
        ProcessBuilder java =
                new ProcessBuilder(jdks.of(configuration).java())
                        .redirectErrorStream(true)
                        .redirectOutput(output.toFile());
        java.command().addAll(configuration.vmOptions());
        java.command().addAll(PauseLog.options(directory));
        java.command()
                .addAll(
                        List.of(
                                CrashLog.option(directory),
                                "-cp",
                                System.getProperty("java.class.path")));
        java.command().addAll(workload.arguments());
        java.command().add(windows.toString());

        MeteredVm vm = MeteredVm.run(java, directory, timeout);
        if (vm.accident().isPresent()) {
            return vm.accident().get();
        }
        if (vm.status() != 0) {
            String cause = Logs.cause(output);
            return cause.startsWith(WRONG_ANSWER)
                    ? Run.without(Outcome.WRONG_ANSWER, cause.substring(WRONG_ANSWER.length()))
                    : vm.failure(output);
        }
        List<Map<Metric, Double>> measured =
                Stream.of(new ObjectMapper().readValue(windows.toFile(), Window[].class))
                        .map(PauseLog.in(directory)::addedTo)
                        .toList();
        return Run.ok(measured.getFirst())
                .withSteps(measured.stream().skip(1).map(Step::of).toList());
    }
}
