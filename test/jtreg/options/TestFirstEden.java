// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The eden starts small, unless -Xms has asked for the memory and a goal allows it
 * @run main/othervm -XX:MaxRAM=1g -XX:InitialRAMPercentage=25 -XX:NumaGenLocalHeaps=never
 *      TestFirstEden true
 * @run main/othervm -Xms256m -Xmx256m -XX:NumaGenLocalHeaps=never TestFirstEden true
 * @run main/othervm -Xms256m -Xmx256m -XX:NumaGenLocalHeaps=never -XX:MaxGCPauseMillis=200
 *      TestFirstEden false
 */

import static jdk.test.lib.Asserts.assertEquals;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

public class TestFirstEden {
    public static void main(String[] args) {
        Counters start = Counters.read();
        Heap.churn(32 * MB);
        assertEquals(Boolean.parseBoolean(args[0]), start.pausesSince() > 0, "has paused");
    }
}
