// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.launch.Jdks;
import org.numagen.bench.launch.LoadLauncher;
import org.numagen.bench.plan.Collector;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Machine;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Workload;
import org.numagen.jmh.service.LoadTrial;
import org.numagen.jmh.service.RequestService;

import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Finds the highest load that each collector carries within a limit on latency. */
@Command(
        name = "load",
        defaultValueProvider = LoadCommand.LongerTimeout.class,
        description =
                "Find the highest load at which each collector keeps the p99.9 of requests within a"
                    + " limit, while old data is replaced. The heap is 2.5 times --live, unless you"
                    + " give --heaps. Repeat the command to resume.")
final class LoadCommand extends MeasuringCommand {
    private static final double HEAP_PER_LIVE = 2.5;
    private static final List<Collector> COLLECTORS =
            List.of(
                    Collector.NUMAGEN,
                    Collector.PARALLEL,
                    Collector.G1,
                    Collector.G1.withPauseGoal(10),
                    Collector.ZGC,
                    Collector.SHENANDOAH_GENERATIONAL);

    @Parameters(
            paramLabel = "STORE",
            description =
                    "Any of PROFILES, LRU_CACHE, ROW_MAP, CAFFEINE and MV_STORE (default: all).")
    private List<String> named = List.of();

    @Option(
            names = "--live",
            paramLabel = "SIZE",
            defaultValue = "1g",
            converter = Converters.Heap.class,
            description = "The data in the store (default: ${DEFAULT-VALUE}).")
    private int liveMegabytes;

    @Option(
            names = "--limit",
            paramLabel = "MILLISECONDS",
            defaultValue = "10",
            converter = Converters.Positive.class,
            description =
                    "The limit on p99.9, from when each request was due (default:"
                            + " ${DEFAULT-VALUE}).")
    private double limitMillis;

    @Option(
            names = "--step",
            paramLabel = "SECONDS",
            defaultValue = "10",
            converter = Converters.Positive.class,
            description =
                    "The least duration of each load (default: ${DEFAULT-VALUE}). One within the"
                            + " limit also lasts until it has replaced as much data as the heap has"
                            + " room.")
    private double stepSeconds;

    @Option(
            names = "--loads",
            split = ",",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Offer these requests per second, instead of searching.")
    private List<Integer> loads = List.of();

    @Option(
            names = "--replaced-bytes",
            paramLabel = "N",
            defaultValue = "16384",
            converter = Converters.Count.class,
            description = "The data that one request replaces (default: ${DEFAULT-VALUE}).")
    private int replacedBytes;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Converters.Count.class,
            description =
                    "The threads that serve (default: all CPUs but one). The collector may use all"
                            + " CPUs.")
    private int threads = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);

    @Option(names = "--fresh", description = SweepOptions.FRESH)
    private boolean fresh;

    /** One run is a whole search, in which a light load on a large heap lasts many minutes. */
    static final class LongerTimeout implements IDefaultValueProvider {
        @Override
        public String defaultValue(ArgSpec argument) {
            return argument instanceof OptionSpec option && option.longestName().equals("--timeout")
                    ? "14400"
                    : null;
        }
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Configuration> configurations = configurations();
        List<Workload> workloads =
                givenOr(
                                named.stream().map(LoadCommand::store).toList(),
                                List.of(RequestService.Data.values()))
                        .stream()
                        .distinct()
                        .map(store -> plan(store, configurations))
                        .toList();
        String title =
                "The highest load within a latency limit: %d MB live, serving threads: %d"
                        .formatted(liveMegabytes, threads);
        Jdks jdks = jdks();
        Results plan = jdks.plan(Results.Kind.BENCHMARKS, title, forksOr(1), workloads);
        jdks.requireSupport(plan, System.getenv());
        return measure(plan, "load", fresh, new LoadLauncher(jdks, timeout()));
    }

    /** Picocli would call a misspelt one an unmatched argument. */
    private static RequestService.Data store(String name) {
        try {
            return RequestService.Data.valueOf(name.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new UserError(
                    "'%s' is not one of %s", name, List.of(RequestService.Data.values()));
        }
    }

    private List<Configuration> configurations() {
        List<Integer> heap = List.of((int) (HEAP_PER_LIVE * liveMegabytes));
        Grid grid = gridOver(Grid.of(COLLECTORS).withHeaps(heap, List.of()));
        for (int megabytes : grid.heapMegabytes()) {
            if (megabytes <= liveMegabytes) {
                throw new UserError(
                        "a heap of %d MB has no room beside --live %dm", megabytes, liveMegabytes);
            }
            if ((long) megabytes << 20 > Machine.current().memoryBytes()) {
                throw new UserError(
                        "a heap of %d MB does not fit in this machine's memory", megabytes);
            }
        }
        return grid.preTouched().configurations();
    }

    private Workload plan(RequestService.Data store, List<Configuration> configurations) {
        LoadTrial trial =
                new LoadTrial(
                        store,
                        liveMegabytes,
                        replacedBytes,
                        threads,
                        limitMillis / 1e3,
                        stepSeconds,
                        loads.stream().distinct().sorted().toList());
        return Workload.plan(
                store.name(), Workload.LOAD_GROUP, trial.arguments(), null, configurations);
    }
}
