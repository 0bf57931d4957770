// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

/**
 * Usage: Emigrant. A thread goes from CPU 1 to CPU 2, and takes fresh memory before its local heap
 * has followed. Then a thread that stays on CPU 1 allocates, and takes a census of its data.
 */
final class Emigrant {
    private static final int BYTES = 16 * Data.MB;

    private Emigrant() {}

    public static void main(String[] args) throws InterruptedException {
        String[] home = {"1"};
        Threads.runBound(
                home,
                cpu -> {
                    Data.churn(Data.WARM_UP_MB);
                    Kernel.bind(Kernel.THIS_THREAD, 2);
                    Data.verify(Data.allocate(BYTES, Data.SMALL_BYTES));
                });
        WhiteBox.getWhiteBox().youngGC();
        Threads.runBound(
                home,
                cpu ->
                        Census.take(
                                "fresh", "private", cpu, Data.allocate(BYTES, Data.SMALL_BYTES)));
    }
}
