// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The performance counters have the CPU time of the collector's threads
 * @run main/othervm -Xmx128m -XX:ConcGCThreads=2 -XX:+ExplicitGCInvokesConcurrent
 *      -XX:NumaGenFakeNodes=2 -XX:-NumaGenVerify TestCpuCounters
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Numbers.read;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.ChildVm;
import numagen.testlib.Heap;
import numagen.testlib.JdkTool;

import java.util.List;

public class TestCpuCounters {
    private static Object shared;

    static class Program {
        public static void main(String[] args) {
            for (int i = 0; i < 16; i++) {
                shared = new byte[8 * KB][KB];
            }
            System.gc();
        }
    }

    public static void main(String[] args) throws Exception {
        Program.main(args);
        Heap.fullPause();

        OutputAnalyzer counters =
                JdkTool.run("jcmd " + ProcessHandle.current().pid() + " PerfCounter.print");
        double sum = 0;
        for (String group : List.of("gc_parallel_workers", "gc_conc_mark", "gc_service")) {
            double nanos = read(counters, "sun.threads.cpu_time." + group + "=#", 1);
            assertGT(nanos, 0.0, group);
            sum += nanos;
        }
        assertEquals(sum, read(counters, "sun.threads.total_gc_cpu_time=#", 1), "the total");

        ChildVm.run("-Xmx128m -XX:-UsePerfData -XX:+ExplicitGCInvokesConcurrent", Program.class)
                .shouldHaveExitValue(0);
    }
}
