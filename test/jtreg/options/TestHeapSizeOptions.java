// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary -Xms, -Xmx and MaxRAMPercentage size the heap as they do for the stock collectors
 * @run main/othervm -Xms24m -Xmx48m TestHeapSizeOptions 24 48
 * @run main/othervm -XX:MaxRAM=1g -XX:InitialRAMPercentage=12.5 -XX:MaxRAMPercentage=50
 *      TestHeapSizeOptions 128 512
 * @run main/othervm -XX:MaxRAM=1g TestHeapSizeOptions 16 256
 */

import static jdk.test.lib.Asserts.assertEquals;

import static numagen.testlib.Heap.MB;

public class TestHeapSizeOptions {
    public static void main(String[] args) {
        assertEquals(Long.parseLong(args[0]) * MB, Runtime.getRuntime().totalMemory(), "initial");
        assertEquals(Long.parseLong(args[1]) * MB, Runtime.getRuntime().maxMemory(), "maximum");
    }
}
