// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary System.gc() is one full pause, unless it is disabled
 * @run main/othervm -Xmx64m TestSystemGC 1
 * @run main/othervm -Xmx64m -XX:+DisableExplicitGC TestSystemGC 0
 */

import static jdk.test.lib.Asserts.assertEquals;

import numagen.testlib.Counters;

public class TestSystemGC {
    public static void main(String[] args) {
        Counters start = Counters.read();
        System.gc();
        assertEquals(Long.parseLong(args[0]), start.fullPausesSince(), "full pauses");
        assertEquals(0L, start.youngPausesSince(), "young pauses");
    }
}
