// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The management beans, jcmd and jstat report the heap and its pauses
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestMonitoring
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLTE;

import jdk.test.lib.process.OutputAnalyzer;
import jdk.test.lib.process.ProcessTools;

import numagen.testlib.Heap;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

public class TestMonitoring {
    public static void main(String[] args) throws Exception {
        Heap.minor();
        Heap.youngPause();
        Heap.youngPause();
        System.gc();

        checkCollectors();
        checkPools();
        String pid = Long.toString(ProcessHandle.current().pid());
        runTool("jcmd", pid, "GC.heap_info").shouldMatch("minor_collections: [1-9]");
        // The columns YGC, YGCT, FGC and FGCT.
        runTool("jstat", "-gcutil", pid).shouldMatch(" 2 +[\\d.]+ +1 +[\\d.]+ ");
    }

    private static void checkCollectors() {
        assertEquals(
                Map.of("NumaGen Young", 2L, "NumaGen Full", 1L),
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .collect(
                                Collectors.toMap(
                                        GarbageCollectorMXBean::getName,
                                        GarbageCollectorMXBean::getCollectionCount)));
    }

    private static void checkPools() {
        Map<String, MemoryPoolMXBean> pools =
                ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .collect(Collectors.toMap(MemoryPoolMXBean::getName, pool -> pool));
        assertEquals(
                Set.of("NumaGen Eden Space", "NumaGen Survivor Space", "NumaGen Old Gen"),
                pools.keySet());
        long edenAfterPause = pools.get("NumaGen Eden Space").getCollectionUsage().getUsed();
        assertEquals(0L, edenAfterPause, "eden after a pause");
        long old = pools.get("NumaGen Old Gen").getUsage().getUsed();
        assertGT(old, 0L, "old data");
        assertLTE(old, Heap.used(), "old data and all data");
    }

    private static OutputAnalyzer runTool(String name, String... arguments) throws Exception {
        Path tool = Path.of(System.getProperty("test.release.jdk"), "bin", name);
        ProcessBuilder command = new ProcessBuilder(tool.toString());
        command.command().addAll(List.of(arguments));
        return ProcessTools.executeProcess(command).shouldHaveExitValue(0);
    }
}
