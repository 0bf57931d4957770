// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A flag that is set in the running VM takes effect at the next pause
 * @run main/othervm -Xms8m -Xmx256m TestManageableFlags
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Jcmd;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

public class TestManageableFlags {
    private static final long LIVE = 20 * MB;
    private static final List<byte[]> KEPT = new ArrayList<>();

    public static void main(String[] args) {
        freeRatio();
        heapDumps();
    }

    private static void freeRatio() {
        while (KEPT.size() < 5 * LIVE / KB) {
            KEPT.add(new byte[KB - 16]);
        }
        KEPT.subList((int) (LIVE / KB), KEPT.size()).clear();
        System.gc();
        assertGT(Runtime.getRuntime().totalMemory(), 3 * LIVE, "capacity with 70% free");

        set("MinHeapFreeRatio 0");
        set("MaxHeapFreeRatio 5");
        System.gc();
        assertLT(Runtime.getRuntime().totalMemory(), 2 * LIVE, "capacity with 5% free");
        KEPT.clear();
    }

    private static void heapDumps() {
        File directory = new File("dumps");
        directory.mkdir();
        set("HeapDumpPath " + directory);
        set("FullGCHeapDumpLimit 3");
        set("HeapDumpBeforeFullGC true");
        System.gc();
        assertEquals(1, directory.list().length, "dumps");

        set("HeapDumpAfterFullGC true");
        System.gc();
        System.gc();
        assertEquals(3, directory.list().length, "dumps");
    }

    private static void set(String flagAndValue) {
        assertEquals("", Jcmd.run("VM.set_flag " + flagAndValue));
    }
}
