// SPDX-License-Identifier: GPL-2.0-only

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Runs OldData and ManyThreads on four fake nodes, and holds their logs to the targets. */
public class Scaling {
    private static final String NUMAGEN =
            "-XX:+UseNumaGenGC -XX:+UnlockDiagnosticVMOptions -XX:NumaGenFakeNodes=4";
    private static final int LITTLE_MB = 160;
    private static final int MUCH_MB = 16 * 1024;
    private static final int PROJECTED_CORES = 64;
    private static final double MAX_SERIAL_SHARE = 0.01;

    /** With little data the roots weigh more. This shows only that the workers do the bulk. */
    private static final double MAX_QUICK_SERIAL_SHARE = 0.25;

    private static final double MAX_WRITES_PER_GB = 1024 / 8;

    private final boolean isFull;
    private final Path output;
    private boolean hasFailed;

    private Scaling(boolean isFull, Path output) {
        this.isFull = isFull;
        this.output = output;
    }

    public static void main(String[] args) throws Exception {
        Scaling scaling = new Scaling(args[0].equals("full"), Path.of(args[1]));
        for (int workers : scaling.isFull ? List.of(1, 8, 64) : List.of(64)) {
            System.out.println("With " + workers + (workers == 1 ? " worker:" : " workers:"));
            scaling.measurePauses(workers);
            scaling.countWrites(workers, "never");
            scaling.countWrites(workers, "adaptive");
        }
        System.exit(scaling.hasFailed ? 1 : 0);
    }

    private void measurePauses(int workers) throws IOException, InterruptedException {
        String little = runOldData(NUMAGEN, workers, LITTLE_MB);
        String much = isFull ? runOldData(NUMAGEN, workers, MUCH_MB) : little;
        reportSerialShare("young", phase(much, "surviving"), "Young");
        reportSerialShare("full", phase(much, "full"), "Full");
        reportSerialShare("mixed", phase(much, "cycle"), "Young \\(Mixed");
        if (isFull) {
            reportSerialShare("remark", phase(much, "cycle"), "Young \\(Remark");
            double own = idleMillis(much);
            double small = idleMillis(little);
            double peer = idleMillis(runOldData("-XX:+UseParallelGC", workers, MUCH_MB));
            report(
                    own <= peer && own <= 2 * small,
                    "idle young pause: %.2f ms, against %.2f ms with %d MB and %.2f ms under"
                            + " Parallel",
                    own,
                    small,
                    LITTLE_MB,
                    peer);
        }
    }

    private void reportSerialShare(String kind, String log, String title) {
        String times = "Serial (\\S+)ms, parallel (\\S+)ms .* imbalance (\\S+)ms";
        List<MatchResult> pauses = find(times + "\\R.* Pause " + title, log);
        double serial = mean(pauses, 1);
        double parallel = mean(pauses, 2);
        double share = serial / (serial + parallel);
        report(
                share <= (isFull ? MAX_SERIAL_SHARE : MAX_QUICK_SERIAL_SHARE),
                "%s pause: %.2f%% serial (%.1f ms; parallel %.0f ms, imbalance %.0f ms);"
                        + " projected speed-up on %d cores at most %.0f",
                kind,
                100 * share,
                serial,
                parallel,
                mean(pauses, 3),
                PROJECTED_CORES,
                1 / (share + (1 - share) / PROJECTED_CORES));
    }

    private void countWrites(int workers, String mode) throws IOException, InterruptedException {
        String log =
                run(
                        "%s -XX:ParallelGCThreads=%d -XX:NumaGenLocalHeaps=%s -Xms4g -Xmx4g %s %d"
                                .formatted(
                                        NUMAGEN,
                                        workers,
                                        mode,
                                        "-Xlog:gc+stats=debug ManyThreads",
                                        isFull ? 256 : 32));
        double most =
                find("Writes to .*: (\\S+) for each GB", log).stream()
                        .mapToDouble(line -> Double.parseDouble(line.group(1)))
                        .max()
                        .orElseThrow();
        report(
                most <= MAX_WRITES_PER_GB,
                "%d threads, local heaps %s: for each GB, %.0f writes to the busiest shared line"
                        + " and %.0f waits for a lock",
                ManyThreads.THREADS,
                mode,
                most,
                mean(find("Waits for a lock: (\\S+) for each GB", log), 1));
    }

    private String runOldData(String collector, int workers, int megabytes)
            throws IOException, InterruptedException {
        int heap = megabytes + 3072;
        return run(
                "%s -XX:ParallelGCThreads=%d -Xms%dm -Xmx%dm -Xmn512m %s %d"
                        .formatted(
                                collector,
                                workers,
                                heap,
                                heap,
                                "-Xlog:gc,gc+cpu=debug OldData",
                                megabytes));
    }

    private String run(String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments.split(" ")));
        Path log = Files.createTempFile(output, "vm-", ".log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        if (builder.redirectOutput(log.toFile()).start().waitFor() != 0) {
            throw new IOException("java " + arguments + " failed. Its output is in " + log);
        }
        return Files.readString(log);
    }

    private static String phase(String log, String name) {
        return find("(?s)Phase " + name + "(.*?)(Phase|$)", log).getFirst().group(1);
    }

    private static double idleMillis(String log) {
        return mean(find("Pause Young .* (\\S+)ms", phase(log, "idle")), 1);
    }

    private static List<MatchResult> find(String regex, String log) {
        return Pattern.compile(regex).matcher(log).results().toList();
    }

    private static double mean(List<MatchResult> lines, int group) {
        return lines.stream()
                .mapToDouble(line -> Double.parseDouble(line.group(group)))
                .average()
                .orElseThrow();
    }

    private void report(boolean isMet, String format, Object... figures) {
        hasFailed |= !isMet;
        System.out.println(
                (isMet ? "PASS" : "FAIL")
                        + " scaling/"
                        + String.format(Locale.ROOT, format, figures));
    }
}
