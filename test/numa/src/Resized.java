// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Usage: Resized cpuset=CPUS|taskset=CPUS... Changes the CPUs of the whole process step by step.
 * Prints "STEP MOMENT CPUS NAME" for each thread, at the moments "changed", "paused" and "marked".
 * The step before the first is "start".
 */
final class Resized {
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();

    /** The VM keeps a container's count of processors for 20 ms. */
    private static final long COUNT_EXPIRY_MILLIS = 50;

    private static byte[][] kept;

    private Resized() {}

    public static void main(String[] steps) throws IOException, InterruptedException {
        // No pause or marking may come between a change and its first report.
        WHITE_BOX.concurrentGCAcquireControl();
        collect("start");
        for (String step : steps) {
            change(step.split("="));
            report(step, "changed");
            collect(step);
            Thread.sleep(COUNT_EXPIRY_MILLIS);
            String count = Integer.toString(Runtime.getRuntime().availableProcessors());
            System.out.println(String.join(" ", step, "processors", count));
        }
    }

    private static void change(String[] step) throws IOException, InterruptedException {
        switch (step[0]) {
            case "cpuset" -> Files.writeString(Path.of(System.getenv("CPUSET")), step[1]);
            case "taskset" -> Commands.run("taskset", "-apc", step[1], Commands.ownPid());
            default -> throw new IllegalArgumentException("unknown change: ".concat(step[0]));
        }
    }

    /** The data makes the VM thread and the workers take memory that nobody has touched. */
    private static void collect(String step) throws IOException {
        kept = Data.allocate(4 * Data.MB, Data.SMALL_BYTES);
        WHITE_BOX.youngGC();
        report(step, "paused");
        WHITE_BOX.fullGC();
        WHITE_BOX.concurrentGCRunTo(WHITE_BOX.BEFORE_MARKING_COMPLETED);
        WHITE_BOX.concurrentGCRunToIdle();
        report(step, "marked");
        Data.verify(kept);
    }

    private static void report(String step, String moment) throws IOException {
        StringBuilder lines = new StringBuilder();
        for (Task task : Task.all()) {
            lines.append(String.join(" ", step, moment, task.allowedCpus(), task.name()));
            lines.append('\n');
        }
        System.out.print(lines);
    }
}
