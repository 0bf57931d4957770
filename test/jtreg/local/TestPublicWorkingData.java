// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A thread keeps its local heap although the task that it was at when it got it is public
 * @run main/othervm -Xms1g -Xmx1g -XX:MaxGCPauseMillis=200 TestPublicWorkingData
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

public class TestPublicWorkingData {
    private static final int TASK_BYTES = 28 * MB;
    private static final int ELEMENT_BYTES = 64;

    public static void main(String[] args) {
        Heap.fullPause(); // Or the cleaners of the open jars would bring one about in mid-task.
        for (int i = 0; i < 16; i++) {
            task();
        }
        Counters start = Counters.read();
        task();
        assertEquals(0L, start.growthOf("opt_outs"), "opt-outs");
        assertGT(start.growthOf("died_locally_bytes"), TASK_BYTES / 2L, "bytes that died locally");
    }

    /** Nothing escapes, unless the array was made without a local heap. */
    private static Object task() {
        Object[] recent = new Object[16];
        for (int i = 0; i < TASK_BYTES / ELEMENT_BYTES; i++) {
            recent[i % recent.length] = new byte[ELEMENT_BYTES - 16];
        }
        return recent;
    }
}
