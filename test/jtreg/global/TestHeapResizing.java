// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The heap grows from -Xms with the live data, and a full pause gives memory back
 * @run main/othervm -Xms16m -Xmx256m TestHeapResizing
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertGTE;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.test.whitebox.WhiteBox;

import java.util.ArrayList;
import java.util.List;

public class TestHeapResizing {
    private static final long LIVE = 100 * MB;

    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        assertEquals(16L * MB, runtime.totalMemory(), "initial capacity");

        List<byte[]> live = new ArrayList<>();
        while (live.size() < LIVE / (8 * KB)) {
            live.add(new byte[8 * KB]);
        }
        System.gc();
        assertGT(runtime.totalMemory(), LIVE, "capacity with the live data");
        long residentBefore = WhiteBox.getWhiteBox().rss();

        live.clear();
        System.gc();
        assertLT(runtime.totalMemory(), LIVE / 2, "capacity without it");
        assertGTE(runtime.totalMemory(), 16L * MB, "capacity and -Xms");
        assertGT(residentBefore - WhiteBox.getWhiteBox().rss(), LIVE / 2, "bytes given back");
    }
}
