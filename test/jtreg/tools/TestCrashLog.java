// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A crash log describes the heap, its nodes and its last pauses
 * @run driver TestCrashLog
 */

import static numagen.testlib.Heap.MB;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.ChildVm;

import java.lang.ref.Reference;
import java.nio.file.Path;

public class TestCrashLog {
    static class Crasher {
        public static void main(String[] args) {
            Reference.reachabilityFence(new byte[64 * MB]);
        }
    }

    public static void main(String[] args) throws Exception {
        ChildVm.run(
                        "-Xmx32m -XX:NumaGenLocalHeaps=always -XX:NumaGenFakeNodes=2"
                                + " -XX:+CrashOnOutOfMemoryError -XX:ErrorFile=crash.log",
                        Crasher.class)
                .shouldNotHaveExitValue(0);
        new OutputAnalyzer(Path.of("crash.log"))
                .shouldMatch("Java VM: .*numagen gc")
                .shouldMatch("Heap:\\s+NumaGen heap total reserved 32768K, committed [1-9]")
                .shouldMatch("eden \\d+K, survivors \\d+K, old [1-9]\\d*K")
                .shouldMatch("node 0 has \\d+ chunks")
                .shouldMatch("node 1 has \\d+ chunks")
                .shouldContain("Local Heaps: always")
                .shouldMatch("heap After GC.*\\s+NumaGen heap")
                .shouldNotContain("error occurred during error reporting")
                .shouldContain("END.");
    }
}
