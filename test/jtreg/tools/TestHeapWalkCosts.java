// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Histograms, thread dumps and heap dumps take no memory that grows with the heap, and
 *      workers share a dump
 * @run driver TestHeapWalkCosts
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.ChildVm;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

import javax.management.ObjectName;

public class TestHeapWalkCosts {
    private static final int HEAP_MEGABYTES = 512;

    public static void main(String[] args) throws Exception {
        String options = "-Xms%dm -Xmx%<dm -XX:+AlwaysPreTouch -Xint".formatted(HEAP_MEGABYTES);
        ChildVm.runRelease(options, Inspector.class).shouldHaveExitValue(0);
        ChildVm.runUntilMatch(
                "-Xmx256m -XX:ParallelGCThreads=2 -Xlog:gc+task=trace",
                Dumper.class,
                "(?s)Worker \\d walked [1-9].*Worker \\d walked [1-9]");
    }

    private static final class Heaps {
        private static Object[] wide;

        /** A trace would have to remember all of these at once. */
        static void fill(int objects) {
            wide = new Object[objects];
            Arrays.setAll(wide, i -> new Object[1]);
        }

        static void dump(String option) throws Exception {
            Path file = Path.of("walk.hprof");
            String pid = String.valueOf(ProcessHandle.current().pid());
            String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
            new ProcessBuilder(jcmd, pid, "GC.heap_dump", "-all", option, file.toString())
                    .start()
                    .waitFor();
            Files.delete(file);
        }

        static void run(String command, String option) throws Exception {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            command,
                            new Object[] {new String[] {option}},
                            new String[] {String[].class.getName()});
        }
    }

    public static class Inspector {
        public static void main(String[] args) throws Exception {
            Heaps.run("gcClassHistogram", "-all");
            Heaps.fill(5_000_000);
            long before = peakKilobytes();
            Heaps.run("gcClassHistogram", "-all");
            Heaps.run("threadPrint", "-l");
            Heaps.dump("-parallel=1");
            assertLT(peakKilobytes() - before, HEAP_MEGABYTES * KB / 50L, "further kilobytes");
        }

        private static long peakKilobytes() throws Exception {
            String status = Files.readString(Path.of("/proc/self/status"));
            return Long.parseLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1"));
        }
    }

    public static class Dumper {
        public static void main(String[] args) throws Exception {
            Heaps.fill(2_000_000);
            Heaps.dump("-parallel=2");
        }
    }
}
