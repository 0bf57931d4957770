// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The last resort compacts in several parts at once, and still leaves one run of memory
 * @run driver TestLastResort
 */

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.ChildVm;

import java.util.Arrays;
import java.util.Random;

public class TestLastResort {
    public static void main(String[] args) throws Exception {
        check("-XX:ParallelGCThreads=2", "2");
        check(
                "-XX:ParallelGCThreads=7 -XX:NumaGenFakeNodes=3 -XX:+UseCompactObjectHeaders",
                "[3-7]");
    }

    private static void check(String options, String parts) throws Exception {
        String common =
                "-Xmx512m -XX:+UnlockDiagnosticVMOptions -XX:+NumaGenVerify"
                        + " -XX:-UseDynamicNumberOfGCThreads -Xlog:gc+task=debug,gc+phases ";
        ChildVm.runRelease(common + options, Fragmenter.class)
                .shouldHaveExitValue(0)
                .shouldMatch("Compacting in " + parts + " parts\n(.*\n){1,9}.*Gather Chunks");
    }

    public static class Fragmenter {
        /** Such an array fills its chunks, so only the last resort moves it. */
        private static final int SLAB_LENGTH = (MB - KB) / Integer.BYTES;

        private record Item(int serial, int[] data, Object[] earlier) {}

        private static volatile Object sink;

        public static void main(String[] args) {
            Random random = new Random(1);
            Item[] items = new Item[4000];
            int[][] doomed = new int[items.length][];
            for (int i = 0; i < items.length; i++) {
                int[] data = new int[i % 25 == 0 ? SLAB_LENGTH : random.nextInt(1, 12 * KB)];
                Arrays.fill(data, i);
                Object[] earlier = new Object[i % 100 == 1 ? 40 * KB : 3];
                Arrays.fill(earlier, i == 0 ? null : items[i / 2]);
                items[i] = new Item(i, data, earlier);
                doomed[i] = i % 25 == 0 ? new int[SLAB_LENGTH] : null;
            }
            Arrays.fill(doomed, null);
            System.gc();

            Runtime runtime = Runtime.getRuntime();
            long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
            sink = new byte[(int) (free * 0.95)];

            for (int i = 1; i < items.length; i++) {
                Item item = items[i];
                int serial = i;
                if (item.serial() != serial
                        || Arrays.stream(item.data()).anyMatch(value -> value != serial)
                        || Arrays.stream(item.earlier()).anyMatch(it -> it != items[serial / 2])) {
                    throw new AssertionError("item " + i + " is damaged");
                }
            }
        }
    }
}
