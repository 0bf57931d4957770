// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertLT;

import jdk.test.whitebox.WhiteBox;

/** Brings about each kind of collection, and finds objects. Churning works without WhiteBox. */
public final class Heap {
    public static final int KB = 1024;
    public static final int MB = 1024 * KB;

    private static final int STEP = 32 * KB;

    /** Too long for C2 to replace the array by scalars. */
    private static final int GARBAGE_LENGTH = 70;

    /** Far more than the largest local heap. */
    private static final int PATIENCE = 128 * MB;

    private Heap() {}

    public static boolean hasLocalHeaps() {
        return !WhiteBox.getWhiteBox().getStringVMFlag("NumaGenLocalHeaps").equals("never");
    }

    /** Allocates about this many bytes, which never leave the thread and soon die. */
    public static void churn(long bytes) {
        for (long done = 0; done < bytes; done += Long.BYTES * GARBAGE_LENGTH) {
            long[] garbage = new long[GARBAGE_LENGTH];
            // With a constant index C2 would see that the array is unused, and remove it.
            garbage[(int) (done / KB % GARBAGE_LENGTH)] = -1;
        }
    }

    /** Allocates garbage until a local heap has had a minor collection. */
    public static void minor() {
        Counters start = Counters.read();
        for (int done = 0; start.growthOf("minor_collections") == 0; done += STEP) {
            assertLT(done, PATIENCE, "bytes allocated without a minor collection");
            churn(STEP);
        }
    }

    /** Hoards private data until a local heap has had a major collection. */
    public static void major() {
        Counters start = Counters.read();
        Object[] hoard = null;
        for (int done = 0; start.growthOf("major_collections") == 0; done += STEP) {
            assertLT(done, PATIENCE, "bytes kept without a major collection");
            for (int kept = 0; kept < STEP; kept += KB) {
                hoard = new Object[] {hoard, new byte[KB]};
            }
        }
    }

    /** Leaves all objects public, except those that only one busy thread's frames lead to. */
    public static void youngPause() {
        WhiteBox.getWhiteBox().youngGC();
    }

    public static void fullPause() {
        WhiteBox.getWhiteBox().fullGC();
    }

    public static long addressOf(Object object) {
        return WhiteBox.getWhiteBox().getObjectAddress(object);
    }

    public static boolean isOld(Object object) {
        return WhiteBox.getWhiteBox().isObjectInOldGen(object);
    }

    public static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
