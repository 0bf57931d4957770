// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Shared data that is marked and evacuated makes only one of the heap's bitmaps resident
 * @run driver TestResidentTables
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.ChildVm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

public class TestResidentTables {
    public static void main(String[] args) throws Exception {
        Resident small = measure(128);
        Resident large = measure(1152);
        long heap = large.heap - small.heap;
        assertGT(heap, 512L * KB, "further resident kilobytes of heap");
        // A bitmap takes 1.6%, and the tables that have an entry for each card take 0.8%.
        assertLT(large.other - small.other, heap * 35 / 1000, "further kilobytes beside the heap");
    }

    private record Resident(long heap, long other) {}

    private static Resident measure(int heapMegabytes) throws Exception {
        String options =
                "-XX:NumaGenLocalHeaps=never -XX:MaxGCPauseMillis=60000 -XX:ParallelGCThreads=2"
                        + " -Xmn32m -Xms%dm -Xmx%<dm -Xlog:gc,gc+heap+coops=debug"
                                .formatted(heapMegabytes);
        var output = ChildVm.runRelease(options, Churn.class).shouldHaveExitValue(0);
        output.shouldContain("(Mixed)").shouldNotContain("Pause Full");
        String start = output.firstMatch("Heap address: 0x0*(\\p{XDigit}+)", 1);
        long heap = Long.parseLong(output.firstMatch("(?ms)^" + start + "-.*?^Rss: +(\\d+)", 1));
        return new Resident(
                heap, Long.parseLong(output.firstMatch("RssAnon:\\s+(\\d+)", 1)) - heap);
    }

    public static class Churn {
        public static void main(String[] args) throws Exception {
            int rowBytes = 4 * KB;
            int[][] rows = new int[(int) (Runtime.getRuntime().maxMemory() / 3 / rowBytes)][];
            Random random = new Random(1);
            for (int i = 0; i < 10 * rows.length; i++) {
                rows[random.nextInt(rows.length)] = new int[rowBytes / Integer.BYTES];
            }
            System.out.println(Files.readString(Path.of("/proc/self/status")));
            System.out.println(Files.readString(Path.of("/proc/self/smaps")));
        }
    }
}
