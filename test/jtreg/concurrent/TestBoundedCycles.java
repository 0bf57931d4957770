// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A cycle that runs out of time stops in the middle of the threads' stacks
 * @run driver TestBoundedCycles
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.ChildVm;
import numagen.testlib.Heap;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

public class TestBoundedCycles {
    /** Each holds a reference. No processor scans half of them within the limit. */
    private static final int FRAMES = 2_000_000;

    public static void main(String[] args) throws Exception {
        for (int threads : new int[] {1, 500}) {
            String log =
                    ChildVm.runRelease(
                                    "-Xms256m -Xmx256m -Xlog:gc+marking=debug"
                                            + " -XX:CompileCommand=exclude,*::descend -Dthreads="
                                            + threads,
                                    DeepStacks.class)
                            .shouldHaveExitValue(0)
                            .getStdout();
            List<Integer> scanned =
                    Pattern.compile("abandoned, too much work: .* (\\d+) references")
                            .matcher(log)
                            .results()
                            .map(cycle -> Integer.parseInt(cycle.group(1)))
                            .toList();
            assertFalse(scanned.isEmpty(), "there are abandoned cycles in\n" + log);
            scanned.forEach(references -> assertLT(references, FRAMES / 2, "references scanned"));
        }
    }

    static final class DeepStacks {
        static volatile Object sink;

        public static void main(String[] args) throws InterruptedException {
            int threads = Integer.getInteger("threads");
            int depth = FRAMES / threads;
            CountDownLatch parked = new CountDownLatch(threads);
            for (int i = 0; i < threads; i++) {
                Thread.ofPlatform()
                        .daemon()
                        .stackSize(MB + 200L * depth)
                        .start(() -> descend(depth, parked));
            }
            parked.await();
            for (int done = 0; done < 400 * MB; done += 4 * KB) {
                sink = new byte[1];
                Heap.churn(4 * KB);
            }
        }

        private static void descend(int depth, CountDownLatch parked) {
            if (depth > 0) {
                descend(depth - 1, parked);
            }
            parked.countDown();
            while (true) {
                LockSupport.park();
            }
        }
    }
}
