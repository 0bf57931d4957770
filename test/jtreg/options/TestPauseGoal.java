// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary MaxGCPauseMillis makes the first pause come early, before any has been timed
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenLocalHeaps=never TestPauseGoal false
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenLocalHeaps=never -XX:MaxGCPauseMillis=50
 *      TestPauseGoal true
 */

import static jdk.test.lib.Asserts.assertEquals;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;

import java.lang.management.ManagementFactory;

public class TestPauseGoal {
    public static void main(String[] args) {
        Heap.churn(64 * MB);
        boolean hasPaused =
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .anyMatch(collector -> collector.getCollectionCount() > 0);
        assertEquals(Boolean.parseBoolean(args[0]), hasPaused, "has paused");
    }
}
