// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Cycles run by default unless ConcGCThreads is zero, and do not keep references from being cleared
 * @run main/othervm -Xms128m -Xmx128m TestDefaults true
 * @run main/othervm -Xms128m -Xmx128m -XX:ConcGCThreads=0 TestDefaults false
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

import java.lang.ref.WeakReference;

public class TestDefaults {
    public static void main(String[] args) throws Exception {
        boolean hasCycles = Boolean.parseBoolean(args[0]);
        Counters start = Counters.read();
        for (int round = 0;
                round < 200 && start.growthOf("concurrently_freed_bytes") == 0;
                round++) {
            for (int i = 0; i < 1000; i++) {
                Cycles.sink = new byte[1];
                Heap.churn(2 * KB);
            }
            Thread.sleep(hasCycles ? 10 : 0);
        }
        assertEquals(
                hasCycles, start.growthOf("concurrently_freed_bytes") > 0, "cycles have freed");

        // Too large for a local heap, so only cycles can recycle them.
        WeakReference<Object> weak = new WeakReference<>(new Object());
        for (int arrays = 0; !weak.refersTo(null); arrays++) {
            assertLT(arrays, 200, "arrays allocated while a dead referent was kept");
            Cycles.sink = new byte[17 * MB];
            Cycles.sink = null;
        }
    }
}
