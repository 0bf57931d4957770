// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Usage: AllocationCheck jmh|bean. Bytes per operation must be within 1% of those under G1. */
public final class AllocationCheck {
    private interface Meter {
        double bytesPerOperation(String operation, String... vmOptions) throws Exception;
    }

    private static final Map<String, Meter> METERS =
            Map.of("jmh", AllocationCheck::askJmh, "bean", AllocationCheck::askBean);

    /** The counter that shows each operation to have taken its intended path. */
    private static final Map<String, String> EVIDENCE =
            Map.of(
                    "privateList", "minor_collections",
                    "sharedList", "opt_outs",
                    "rareEscape", "gap_tlabs",
                    "largeArray", "minor_collections");

    private static final String HEAP = "-Xmx256m";

    private AllocationCheck() {}

    public static void main(String[] args) throws Exception {
        Meter meter = METERS.get(args[0]);
        for (String operation : EVIDENCE.keySet()) {
            Path log = Path.of(args[0] + "-" + operation + ".gc");
            double g1 = meter.bytesPerOperation(operation, HEAP, "-XX:+UseG1GC");
            double numaGen =
                    meter.bytesPerOperation(
                            operation, HEAP, "-XX:+UseNumaGenGC", "-Xlog:gc+stats:" + log);
            System.out.printf("%s: %.1f bytes, and %.1f under G1%n", operation, numaGen, g1);

            assertTrue(g1 >= Allocations.OPERATION_BYTES, "G1's bytes for " + operation);
            assertEquals(g1, numaGen, g1 / 100, "bytes for " + operation);
            Pattern evidence = Pattern.compile(EVIDENCE.get(operation) + ": [1-9]");
            assertTrue(evidence.matcher(Files.readString(log)).find(), evidence + " in " + log);
        }
    }

    private static double askJmh(String operation, String... vmOptions) throws RunnerException {
        Options options =
                new OptionsBuilder()
                        .include(operation)
                        .addProfiler(GCProfiler.class)
                        .jvmArgs(vmOptions)
                        .forks(1)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds(200))
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(500))
                        .shouldFailOnError(true)
                        .build();
        return new Runner(options)
                .runSingle()
                .getSecondaryResults()
                .get("gc.alloc.rate.norm")
                .getScore();
    }

    private static double askBean(String operation, String... vmOptions) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(vmOptions));
        arguments.addAll(List.of("-cp", "classes", BeanMeter.class.getName(), operation));
        return Double.parseDouble(JdkTool.run("java", arguments));
    }
}
