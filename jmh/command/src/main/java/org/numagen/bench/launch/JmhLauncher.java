// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.support.Metric;
import org.numagen.jmh.support.ParallelBenchmark;
import org.numagen.jmh.support.ResourceProfiler;
import org.numagen.jmh.support.UnsuitableMachine;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ClassUtils;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a benchmark of benchmarks.jar in one JMH fork, with this process as JMH's host. */
public record JmhLauncher(Jdks jdks, Duration timeout) implements Launcher {
    private static final Pattern EXIT_STATUS =
            Pattern.compile("Forked VM failed with exit code (\\d+)");

    static {
        // Any other JMH on the machine would otherwise turn this one's runs into failures.
        System.setProperty("jmh.ignoreLock", "true");
    }

    @Override
    public Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException {
        try (PrintStream log =
                        new PrintStream(
                                directory.resolve("output.txt").toFile(), StandardCharsets.UTF_8);
                Watchdog watchdog =
                        new Watchdog(Lockstep.launchersTimeout(configuration, timeout))) {
            ForkOutput.divertTo(log);
            Options options = options(workload.arguments(), configuration, directory);
            OutputFormat format = OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL);
            try {
                return Run.ok(metrics(new Runner(options, format).runSingle()));
            } catch (RunnerException e) {
                return watchdog.timeout().isPresent()
                        ? watchdog.timeout().get()
                        : diagnose(e, directory);
            }
        } finally {
            ForkOutput.divertTo(null);
        }
    }

    private Options options(List<String> arguments, Configuration configuration, Path directory) {
        String method = arguments.getFirst();
        List<String> vmOptions = new ArrayList<>(configuration.vmOptions());
        vmOptions.add(CrashLog.option(directory));
        ChainedOptionsBuilder options =
                new OptionsBuilder()
                        .parent(parse(arguments.subList(1, arguments.size())))
                        .include("^" + Pattern.quote(method) + "$")
                        .forks(1)
                        .jvm(jdks.of(configuration).java())
                        .jvmArgs(vmOptions.toArray(String[]::new))
                        .addProfiler(ResourceProfiler.class)
                        .timeout(
                                TimeValue.seconds(
                                        2 * timeout.toSeconds())) // The watchdog comes first.
                        .shouldFailOnError(true);
        int threads = Objects.requireNonNullElse(configuration.threads(), 1);
        return (startsOwnThreads(method)
                        ? options.param("threads", String.valueOf(threads))
                        : options.threads(threads))
                .build();
    }

    private static Options parse(List<String> arguments) {
        try {
            return new CommandLineOptions(arguments.toArray(String[]::new));
        } catch (CommandLineOptionException e) {
            throw new IllegalArgumentException("JMH refuses " + arguments, e);
        }
    }

    private static boolean startsOwnThreads(String method) {
        Class<?> benchmark = ClassUtils.loadClass(method.substring(0, method.lastIndexOf('.')));
        return ParallelBenchmark.class.isAssignableFrom(benchmark);
    }

    private static Map<Metric, Double> metrics(RunResult result) {
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            Result<?> secondary = result.getSecondaryResults().get(metric.key());
            if (secondary != null) {
                metrics.put(metric, secondary.getScore());
            }
        }
        // JMH's score is the time that one thread takes. Ours is the inverse of total throughput.
        BenchmarkParams params = result.getParams();
        double seconds =
                meanScore(result.getAggregatedResult().getIterationResults())
                        * params.getTimeUnit().toNanos(1)
                        / 1e9;
        metrics.put(Metric.WALL_SECONDS, seconds / params.getThreads());
        return metrics;
    }

    /**
     * JMH would weigh all iterations alike, and so exaggerate those that have a pause. It would
     * also average the threads' times rather than their rates, and so exaggerate a starved thread.
     */
    static double meanScore(Collection<IterationResult> iterations) {
        double time = 0;
        double operations = 0;
        for (IterationResult iteration : iterations) {
            double rate =
                    iteration.getRawPrimaryResults().stream()
                            .mapToDouble(thread -> 1 / thread.getScore())
                            .average()
                            .orElseThrow();
            time += iteration.getMetadata().getMeasuredOps() / rate;
            operations += iteration.getMetadata().getMeasuredOps();
        }
        return time / operations;
    }

    static Run diagnose(Throwable failure, Path directory) throws IOException {
        List<Throwable> causes = withCauses(failure).toList();
        int status = 0;
        for (Throwable cause : causes) {
            if (cause instanceof UnsuitableMachine) {
                return Run.without(Outcome.SKIPPED, cause.getMessage());
            }
            if (cause instanceof WrongAnswer) {
                return Run.without(Outcome.WRONG_ANSWER, cause.getMessage());
            }
            Matcher exit = EXIT_STATUS.matcher(String.valueOf(cause.getMessage()));
            if (exit.find()) {
                status = Integer.parseInt(exit.group(1));
            }
        }
        String cause =
                status == 0
                        ? origin(causes).toString()
                        : "exit status "
                                + status
                                + ": "
                                + Logs.cause(directory.resolve("output.txt"));
        return CrashLog.crash(directory, status).orElse(Run.without(Outcome.FAILED, cause));
    }

    /** When one thread fails, JMH's own code fails in the others. That is not the cause. */
    private static Throwable origin(List<Throwable> causes) {
        for (Throwable cause : causes) {
            StackTraceElement[] frames = cause.getStackTrace();
            boolean fromJmh = frames.length > 0 && frames[0].getClassName().contains("openjdk.jmh");
            if (cause.getCause() == null && !fromJmh) {
                return cause;
            }
        }
        return causes.getLast();
    }

    /** JMH hands on a benchmark's exceptions as suppressed ones. */
    private static Stream<Throwable> withCauses(Throwable failure) {
        Stream<Throwable> causes =
                Stream.concat(
                        Stream.ofNullable(failure.getCause()), Stream.of(failure.getSuppressed()));
        return Stream.concat(Stream.of(failure), causes.flatMap(JmhLauncher::withCauses));
    }
}
