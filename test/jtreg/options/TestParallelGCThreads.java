// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary ParallelGCThreads is the number of workers in a pause
 * @run main/othervm -Xmx64m -XX:ParallelGCThreads=1 -Xlog:gc+task=debug:gc.log
 *      TestParallelGCThreads 1
 * @run main/othervm -Xmx64m -XX:ParallelGCThreads=5 -XX:-UseDynamicNumberOfGCThreads
 *      -Xlog:gc+task=debug:gc.log TestParallelGCThreads 5
 */

import static jdk.test.lib.Asserts.assertEquals;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;

public class TestParallelGCThreads {
    public static void main(String[] args) throws Exception {
        Heap.youngPause();
        int workers = GcLog.find("GC\\(0\\) Worker \\d+ \\(node \\d+\\) copied").size();
        assertEquals(Integer.parseInt(args[0]), workers, "workers");
    }
}
