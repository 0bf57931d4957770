// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A launch script written for G1 needs no change
 * @run driver TestLeftoverFlags
 */

import static numagen.testlib.Heap.MB;

import numagen.testlib.ChildVm;

public class TestLeftoverFlags {
    private static final String G1_SCRIPT =
            "-Xmx64m -XX:+UseG1GC -XX:MaxGCPauseMillis=200 -XX:GCPauseIntervalMillis=1000"
                    + " -XX:G1HeapRegionSize=8m -XX:G1ReservePercent=20 -XX:ConcGCThreads=2"
                    + " -XX:InitiatingHeapOccupancyPercent=15 -XX:-G1UseAdaptiveIHOP"
                    + " -XX:G1HeapWastePercent=5 -XX:G1MixedGCCountTarget=4"
                    + " -XX:G1RSetUpdatingPauseTimePercent=5 -XX:G1ConcRefinementThreads=2"
                    + " -XX:G1PeriodicGCInterval=10 -XX:+ParallelRefProcEnabled"
                    + " -XX:+ExplicitGCInvokesConcurrent -XX:SurvivorRatio=32"
                    + " -XX:MaxTenuringThreshold=1 -XX:+UnlockExperimentalVMOptions"
                    + " -XX:G1NewSizePercent=30 -XX:G1MaxNewSizePercent=40"
                    + " -XX:G1MixedGCLiveThresholdPercent=90 -XX:+UseStringDeduplication";

    static class Program {
        private static Object shared;

        public static void main(String[] args) {
            for (int i = 0; i < 128; i++) {
                shared = new byte[MB];
            }
            System.gc();
        }
    }

    public static void main(String[] args) throws Exception {
        ChildVm.runRelease(G1_SCRIPT + " -Xlog:gc", Program.class)
                .shouldHaveExitValue(0)
                .shouldContain("Using NumaGen")
                .shouldContain("Pause Young")
                .shouldContain("Pause Young (Concurrent Start)")
                .shouldNotContain("Pause Full (System.gc())")
                .shouldNotMatch("[Ww]arning");
    }
}
