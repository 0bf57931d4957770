// SPDX-License-Identifier: GPL-2.0-only

/**
 * Usage: Hoarder CPU... A thread on each CPU in turn holds most of the heap, so it needs memory
 * that the threads before it used on other nodes.
 */
final class Hoarder {
    private static final double SHARE_OF_HEAP = 0.7;

    private Hoarder() {}

    public static void main(String[] cpus) throws InterruptedException {
        int bytes = (int) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP);
        for (String name : cpus) {
            Threads.runBound(
                    new String[] {name},
                    cpu ->
                            Census.take(
                                    "hoarded",
                                    "private",
                                    cpu,
                                    Data.allocate(bytes, Data.SMALL_BYTES)));
        }
    }
}
