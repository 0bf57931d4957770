// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary AlwaysPreTouch touches the side tables too, so that no pause takes their page faults,
 *      and shares the work among the workers
 * @run driver TestPreTouch
 */

import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.ChildVm;

import java.nio.file.Files;
import java.nio.file.Path;

public class TestPreTouch {
    public static void main(String[] args) throws Exception {
        long further = residentMegabytes(1088) - residentMegabytes(64);
        assertGT(further, 1024L * 106 / 100, "resident megabytes for a further gigabyte");
        ChildVm.runUntilMatch(
                "-XX:+AlwaysPreTouch -Xms512m -XX:ParallelGCThreads=2 -Xlog:gc+task=debug",
                Status.class,
                "(?s)Worker \\d touched [1-9].*Worker \\d touched [1-9]");
    }

    private static long residentMegabytes(int heapMegabytes) throws Exception {
        String options = "-XX:+AlwaysPreTouch -Xms%dm -Xmx%<dm".formatted(heapMegabytes);
        String kilobytes =
                ChildVm.runRelease(options, Status.class).firstMatch("RssAnon:\\s+(\\d+)", 1);
        return Long.parseLong(kilobytes) / KB;
    }

    public static class Status {
        public static void main(String[] args) throws Exception {
            System.out.println(Files.readString(Path.of("/proc/self/status")));
        }
    }
}
