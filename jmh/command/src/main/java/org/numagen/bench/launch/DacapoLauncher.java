// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.bench.plan.Dacapo;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Runs one invocation of a DaCapo benchmark. An operation is the timed part of an iteration.
 *
 * @param skipped the benchmarks not to launch, with the reason for each
 */
public record DacapoLauncher(Jdks jdks, Map<String, String> skipped, Duration timeout)
        implements Launcher {
    private static final int FAILED_VALIDATION = 254;

    /** Stops unless the jar has these benchmarks. Returns all that it has. */
    public static List<String> require(Jdks jdks, Path jar, List<String> wanted)
            throws IOException, InterruptedException {
        List<String> listed = list(jdks, jar);
        List<String> known = listed.stream().filter(Dacapo.BENCHMARKS::contains).toList();
        for (String benchmark : wanted) {
            if (!listed.contains(benchmark)) {
                throw new UserError(
                        "%s has no benchmark '%s'. It has: %s",
                        jar, benchmark, String.join(" ", known));
            }
        }
        return known;
    }

    private static List<String> list(Jdks jdks, Path jar) throws IOException, InterruptedException {
        UserError.unlessFile(jar, "DaCapo's jar");
        try (Watchdog _ = new Watchdog(Duration.ofMinutes(1))) {
            Process process =
                    new ProcessBuilder(jdks.own().java(), "-jar", jar.toString(), "-l")
                            .redirectErrorStream(true)
                            .start();
            process.getOutputStream().close();
            String output = process.inputReader().readAllAsString().strip();
            process.waitFor();
            List<String> words = List.of(output.split("\\s+"));
            if (words.stream().noneMatch(Dacapo.BENCHMARKS::contains)) {
                throw new UserError(
                        "%s is damaged or not DaCapo's jar. Asked to list its benchmarks, it"
                                + " printed:%n%s",
                        jar, output.isEmpty() ? "(nothing)" : output);
            }
            return words;
        }
    }

    @Override
    public Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException {
        if (skipped.containsKey(workload.name())) {
            return Run.without(Outcome.SKIPPED, skipped.get(workload.name()));
        }
        Path log = directory.resolve("output.txt");
        // DaCapo puts its scratch directory in the working directory.
        ProcessBuilder java =
                new ProcessBuilder(jdks.of(configuration).java())
                        .directory(directory.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile());
        java.command().addAll(configuration.vmOptions());
        java.command().add(CrashLog.option(directory));
        DacapoCallback callback = new DacapoCallback(directory);
        java.command().addAll(callback.addTo(workload.arguments(), jdks.own()));
        if (configuration.threads() != null) { // The benchmark's name stays last.
            java.command()
                    .addAll(
                            java.command().size() - 1,
                            List.of("-t", configuration.threads().toString()));
        }
        MeteredVm vm =
                MeteredVm.run(java, directory, Lockstep.launchersTimeout(configuration, timeout));
        return vm.accident().isPresent() ? vm.accident().get() : judge(vm, log, callback);
    }

    private Run judge(MeteredVm vm, Path log, DacapoCallback callback) throws IOException {
        DacapoOutput output = new DacapoOutput(Logs.read(log));
        if (vm.status() != 0 && vm.status() != FAILED_VALIDATION) {
            return vm.failure(log);
        }
        if (vm.status() == FAILED_VALIDATION || output.failedLine().isPresent()) {
            return Run.without(
                    Outcome.WRONG_ANSWER, output.failedLine().orElse("DaCapo's validation failed"));
        }
        if (!output.hasPassed()) {
            return Run.without(Outcome.FAILED, "DaCapo printed no PASSED line: " + Logs.cause(log));
        }
        Map<Metric, Double> metrics = callback.metrics();
        metrics.putAll(output.latencies());
        return Run.ok(metrics);
    }
}
