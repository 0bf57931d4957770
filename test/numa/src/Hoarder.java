// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

/**
 * Usage: Hoarder CPU... A thread on each CPU in turn holds most of the heap, so it needs memory
 * that the threads before it used on other nodes.
 */
final class Hoarder {
    private static final double SHARE_OF_HEAP = 0.7;

    /** Each takes a group or more, and so small a heap has no more groups. */
    private static final int MIXED_PAUSES = 64;

    private Hoarder() {}

    public static void main(String[] cpus) throws InterruptedException {
        for (String name : cpus) {
            Threads.runBound(new String[] {name}, Hoarder::hoard);
        }
    }

    private static void hoard(int cpu) {
        int bytes = (int) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP);
        byte[][] hoard = Data.allocate(bytes, Data.SMALL_BYTES);
        collectOldData();
        Census.take("hoarded", "private", cpu, hoard);
    }

    /** A node borrows chunks until the last hoard is found dead. An evacuation gives them back. */
    private static void collectOldData() {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        whiteBox.concurrentGCAcquireControl();
        whiteBox.concurrentGCRunTo(whiteBox.BEFORE_MARKING_COMPLETED);
        whiteBox.concurrentGCRunToIdle();
        for (int i = 0; i < MIXED_PAUSES; i++) {
            whiteBox.youngGC();
        }
        whiteBox.concurrentGCReleaseControl();
    }
}
