// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Live arrays of any size, kind and mixture can fill 92% of the heap
 * @run driver TestHeapFill
 */

import static numagen.testlib.Heap.KB;

import numagen.testlib.ChildVm;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntSupplier;

public class TestHeapFill {
    public static void main(String[] args) throws Exception {
        ChildVm.runRelease("-Xmx128m -Dseed=1", Filler.class).shouldHaveExitValue(0);
        ChildVm.runRelease(
                        "-Xmx128m -Dseed=2 -XX:+UnlockDiagnosticVMOptions -XX:NumaGenFakeNodes=4"
                                + " -XX:ParallelGCThreads=8",
                        Filler.class)
                .shouldHaveExitValue(0);
    }

    public static class Filler {
        private static final long HEAP = Runtime.getRuntime().maxMemory();
        private static final int LARGEST = (int) (HEAP / 50);
        private static final int RANDOM_CASES = 6;
        private static final Random RANDOM = new Random(Long.getLong("seed"));
        private static final Object[] LIVE = new Object[(int) (HEAP / KB)];

        private static volatile Object garbage;

        public static void main(String[] args) {
            // With their headers, these just fail to fit a chunk a whole number of times.
            for (int size : new int[] {KB, 64 * KB, 86 * KB, 128 * KB, 256 * KB, LARGEST}) {
                fill("size " + size, () -> size);
            }
            for (int i = 0; i < RANDOM_CASES; i++) {
                int size = anySize(LARGEST);
                fill("size " + size, () -> size);
                fill("sizes up to " + size, () -> anySize(size));
            }
        }

        /** Each power of two is as likely as any other. */
        private static int anySize(int limit) {
            return (int) (KB * Math.pow((double) limit / KB, RANDOM.nextDouble()));
        }

        private static void fill(String sizes, IntSupplier nextSize) {
            double referenceShare = RANDOM.nextInt(3) / 2.0;
            boolean withGarbage = RANDOM.nextBoolean();
            System.out.printf(
                    "%s, share of references %s, garbage %s%n", sizes, referenceShare, withGarbage);
            long live = 0;
            for (int count = 0; live < HEAP * 0.92; count++) {
                int size = nextSize.getAsInt();
                LIVE[count] = array(size, referenceShare);
                live += size;
                garbage = withGarbage ? array(nextSize.getAsInt(), referenceShare) : null;
                garbage = null;
            }
            Arrays.fill(LIVE, null);
        }

        private static Object array(int bytes, double referenceShare) {
            return RANDOM.nextDouble() < referenceShare
                    ? new Object[bytes / Integer.BYTES]
                    : new byte[bytes];
        }
    }
}
