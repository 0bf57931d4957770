// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The management beans, jcmd and jstat report the heap and its pauses
 * @run main/othervm -Xms64m -Xmx64m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestMonitoring
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Numbers.assertNear;

import numagen.testlib.Heap;
import numagen.testlib.JdkTool;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class TestMonitoring {
    private static final long PID = ProcessHandle.current().pid();
    private static final double ROUNDING = 0.2;

    public static void main(String[] args) throws Exception {
        Heap.minor();
        Heap.youngPause();
        Heap.youngPause();
        System.gc();

        checkCollectors();
        checkPools();
        checkHeapInfo();
        checkJstat();
    }

    private static void checkCollectors() {
        assertEquals(
                Map.of("NumaGen Young", 2L, "NumaGen Full", 1L, "NumaGen Concurrent Cycles", 0L),
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .collect(
                                Collectors.toMap(
                                        GarbageCollectorMXBean::getName,
                                        GarbageCollectorMXBean::getCollectionCount)));
    }

    private static void checkPools() {
        Map<String, MemoryPoolMXBean> pools = heapPools();
        assertEquals(
                Set.of("NumaGen Eden Space", "NumaGen Survivor Space", "NumaGen Old Gen"),
                pools.keySet());
        long edenAfterPause = pools.get("NumaGen Eden Space").getCollectionUsage().getUsed();
        assertLTE(edenAfterPause, 256L * KB, "eden after a pause: the chunk that it gave back");
        long old = oldBytes();
        assertGT(old, 0L, "old data");
        assertLTE(old, Heap.used(), "old data and all data");
    }

    private static void checkHeapInfo() throws Exception {
        JdkTool.run("jcmd " + PID + " GC.heap_info")
                .shouldMatch("NumaGen heap total reserved 65536K, committed [1-9]\\d*K, used [1-9]")
                .shouldMatch("survivors 0K, old " + oldBytes() / KB + "K")
                .shouldMatch("node \\d+ has [1-9]\\d* chunks, [1-9]\\d* in use")
                .shouldMatch("minor_collections: [1-9]");
    }

    private static void checkJstat() throws Exception {
        Map<String, String> sizes = jstat("-gc");
        Map<String, String> shares = jstat("-gcutil");
        for (Map<String, String> columns : List.of(sizes, shares)) {
            assertEquals("2", columns.get("YGC"), "young pauses");
            assertEquals("1", columns.get("FGC"), "full pauses");
            assertGT(number(columns, "GCT"), 0.0, "seconds in pauses");
        }
        assertNear((double) oldBytes() / KB, number(sizes, "OU"), ROUNDING, "old data");
        assertNear(
                100 * number(sizes, "OU") / number(sizes, "OC"),
                number(shares, "O"),
                ROUNDING,
                "share");
        assertGT(number(sizes, "MU"), 0.0, "metaspace");
        assertGT(number(sizes, "EC"), 0.0, "the eden's capacity");
        assertNear(
                (double) Runtime.getRuntime().totalMemory() / KB,
                number(sizes, "EC") + number(sizes, "S1C") + number(sizes, "OC"),
                ROUNDING,
                "all capacities");
    }

    private static Map<String, String> jstat(String option) throws Exception {
        List<String> lines = JdkTool.run("jstat " + option + " " + PID).stdoutAsLines();
        String[] names = lines.get(0).trim().split(" +");
        String[] values = lines.get(1).trim().split(" +");
        return IntStream.range(0, names.length)
                .boxed()
                .collect(Collectors.toMap(column -> names[column], column -> values[column]));
    }

    private static double number(Map<String, String> columns, String name) {
        return Double.parseDouble(columns.get(name));
    }

    private static long oldBytes() {
        return heapPools().get("NumaGen Old Gen").getUsage().getUsed();
    }

    private static Map<String, MemoryPoolMXBean> heapPools() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .collect(Collectors.toMap(MemoryPoolMXBean::getName, pool -> pool));
    }
}
