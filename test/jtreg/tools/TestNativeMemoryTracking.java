// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Native Memory Tracking follows the heap as it grows and shrinks, and books the side
 *      tables under GC
 * @run main/othervm -Xms16m -Xmx1g -XX:NativeMemoryTracking=detail TestNativeMemoryTracking
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.MB;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Jcmd;

public class TestNativeMemoryTracking {
    private static final long HEAP = 1024L * MB;
    private static final long DATA = 128L * MB;

    private static byte[] data;

    public static void main(String[] args) {
        assertEquals(HEAP, tracked("Java Heap", "reserved"));
        assertGT(tracked("GC", "reserved"), HEAP / 20, "bytes reserved for side tables");
        assertLT(committedHeap(), DATA, "bytes committed at first");

        data = new byte[(int) DATA];
        assertGT(committedHeap(), DATA, "bytes committed for the data");

        data = null;
        System.gc();
        assertLT(committedHeap(), DATA, "bytes committed after a full pause");
        assertLT(tracked("GC", "committed"), HEAP / 20, "bytes committed for side tables");

        new OutputAnalyzer(Jcmd.run("VM.native_memory detail"))
                .shouldMatch("reserved \\d+KB for Java Heap")
                .shouldNotMatch("for Unknown");
    }

    private static long committedHeap() {
        long before = Runtime.getRuntime().totalMemory();
        long committed = tracked("Java Heap", "committed");
        long after = Runtime.getRuntime().totalMemory();
        assertTrue(before <= committed && committed <= after, committed + " against " + before);
        return committed;
    }

    private static long tracked(String category, String state) {
        OutputAnalyzer summary = new OutputAnalyzer(Jcmd.run("VM.native_memory summary scale=1"));
        return Long.parseLong(summary.firstMatch(" " + category + " \\(.*" + state + "=(\\d+)", 1));
    }
}
