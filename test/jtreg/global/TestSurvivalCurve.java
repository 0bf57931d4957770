// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Pauses and markings both find out at what age a queue's elements die
 * @run main/othervm -Xms256m -Xmx256m -Xmn64m -XX:NumaGenLocalHeaps=never -XX:-NumaGenVerify
 *      -Xlog:gc+age=debug:gc.log TestSurvivalCurve Survivors
 * @run main/othervm -Xms256m -Xmx256m -Xmn64m -XX:NumaGenLocalHeaps=never -XX:-NumaGenVerify
 *      -XX:NumaGenFakeNodes=4 -Xlog:gc+age=debug:gc.log TestSurvivalCurve Survivors
 * @run main/othervm -Xms256m -Xmx256m -Xmn2m -XX:NumaGenLocalHeaps=never -XX:-NumaGenVerify
 *      -XX:MaxTenuringThreshold=0 -Xlog:gc+age=debug:gc.log TestSurvivalCurve Live
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.GcLog;
import numagen.testlib.Marking;

import java.util.regex.MatchResult;

public class TestSurvivalCurve {
    /** An element dies when 16 MB more have been allocated. */
    private static final byte[][] QUEUE = new byte[16 * KB][];

    public static void main(String[] args) throws Exception {
        try (Marking marking = new Marking()) {
            for (int i = 0; i < 8 * QUEUE.length; i++) {
                QUEUE[i % QUEUE.length] = new byte[KB - 16];
            }
            marking.collect();
        }
        MatchResult ages = GcLog.find(args[0] + " .* 16M: (\\d+)K 32M: (\\d+)K").getFirst();
        assertGT(Integer.parseInt(ages.group(1)), 6 * KB, "alive after 8 to 16 MB");
        assertLT(Integer.parseInt(ages.group(2)), 3 * KB, "alive after 16 to 32 MB");
    }
}
