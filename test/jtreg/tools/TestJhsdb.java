// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary jhsdb prints the stacks and the heap's sizes of a VM with private objects, and says why
 *      it has no histogram
 * @run driver TestJhsdb
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.JdkTool;
import numagen.testlib.Payload;
import numagen.testlib.RunningVm;

public class TestJhsdb {
    @SuppressWarnings("restricted")
    static class Target {
        private static final byte[] OLD_DATA = new byte[8 * MB];

        public static void main(String[] args) throws Exception {
            System.loadLibrary("Jhsdb");
            allowDebuggersOfParent();
            System.gc();
            Payload payload = Payload.create(1);
            synchronized (payload) {
                RunningVm.serve(payload::verify);
            }
        }

        private static native void allowDebuggersOfParent();
    }

    public static void main(String[] args) throws Exception {
        String options =
                "-Xmx64m -XX:NumaGenLocalHeaps=always --enable-native-access=ALL-UNNAMED"
                        + " -Djava.library.path="
                        + System.getProperty("test.nativepath");
        try (RunningVm vm = new RunningVm(options, Target.class)) {
            JdkTool.run("jhsdb jstack --pid " + vm.pid())
                    .shouldContain("No deadlocks found")
                    .shouldContain("TestJhsdb$Target.main(java.lang.String[])")
                    .shouldMatch("locked <0x\\p{XDigit}+> \\(a numagen.testlib.Payload\\)")
                    .shouldNotContain("Exception");
            checkHeapSummary(vm);
            JdkTool.attempt("jhsdb jmap --histo --pid " + vm.pid())
                    .shouldContain("jhsdb cannot list the objects in a NumaGen heap")
                    .shouldContain("GC.class_histogram");
            vm.work();
        }
    }

    private static void checkHeapSummary(RunningVm vm) throws Exception {
        OutputAnalyzer summary =
                JdkTool.run("jhsdb jmap --heap --pid " + vm.pid())
                        .shouldMatch("NumaGen GC with [1-9]\\d* thread");
        assertEquals(64L * MB, bytes(summary, "reserved"));
        assertGT(bytes(summary, "old"), (long) Target.OLD_DATA.length, "old data");
        assertGT(bytes(summary, "eden"), 0L, "the eden");
        assertEquals(
                bytes(summary, "eden") + bytes(summary, "survivors") + bytes(summary, "old"),
                bytes(summary, "used"));
        vm.jcmd("GC.heap_info")
                .shouldContain("committed " + bytes(summary, "committed") / KB + "K")
                .shouldContain("old " + bytes(summary, "old") / KB + "K");
    }

    private static long bytes(OutputAnalyzer summary, String name) {
        return Long.parseLong(summary.firstMatch(" " + name + " += (\\d+)", 1));
    }
}
