// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary While all data survives, a goal that no pause can meet keeps the eden small, unless its size
 *      is given, and a lax one leaves it alone
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenLocalHeaps=never -Xlog:gc+heap:gc.log
 *      -XX:MaxGCPauseMillis=1 TestPauseGoal 2 16
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenLocalHeaps=never -Xlog:gc+heap:gc.log
 *      -XX:MaxGCPauseMillis=1 -Xmn32m TestPauseGoal 32 32
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenLocalHeaps=never -Xlog:gc+heap:gc.log
 *      -XX:MaxGCPauseMillis=1000000 TestPauseGoal 100 256
 */

import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;

import java.util.List;

public class TestPauseGoal {
    private static final byte[][] SURVIVORS = new byte[96 * MB / KB][];

    /** The arguments are the range of the median eden, in megabytes. */
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < SURVIVORS.length; i++) {
            SURVIVORS[i] = new byte[KB];
        }
        Heap.youngPause();
        List<Integer> edens =
                GcLog.find("next eden (\\d+)K").stream()
                        .map(match -> Integer.parseInt(match.group(1)) / KB)
                        .sorted()
                        .toList();
        int median = edens.get(edens.size() / 2);
        assertTrue(
                median >= Integer.parseInt(args[0]) && median <= Integer.parseInt(args[1]),
                "edens of " + edens + " MB");
    }
}
