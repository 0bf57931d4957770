// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

class CollectorThreadsTest {
    @TempDir Path tasks;

    private void thread(int id, String name, int userTicks, int kernelTicks) throws IOException {
        Files.writeString(
                Files.createDirectories(tasks.resolve("" + id)).resolve("stat"),
                "%d (%s) S 1 2 3 0 -1 4194368 5 0 6 0 %d %d 7 8 20 0 19 0\n"
                        .formatted(id, name, userTicks, kernelTicks));
    }

    @Test
    void sortsThreadsByNameAndRemembersThoseThatEnd() throws IOException {
        thread(1, "VM Thread", 100, 50);
        thread(2, "NumaGen Worker#", 200, 0);
        thread(3, "NumaGen Marker#", 25, 0);
        thread(4, "ZWorkerOld#0", 0, 50);
        thread(5, "Zoo (G1 ) 1", 900, 900);
        CollectorThreads threads = new CollectorThreads(tasks);
        Map<Metric, Double> expected =
                Map.of(Metric.PAUSE_CPU_SECONDS, 3.5, Metric.CONCURRENT_CPU_SECONDS, 0.75);
        assertEquals(expected, threads.cpuSeconds());
        Files.delete(tasks.resolve("3/stat"));
        assertEquals(expected, threads.cpuSeconds());
    }

    @Test
    void knowsShenandoahsThreadsInJdk25And27() throws IOException {
        thread(1, "Shenandoah GC T", 100, 0);
        thread(2, "ShenWorker#0", 200, 0);
        thread(3, "ShenControl", 400, 0);
        thread(4, "Shenzhen", 800, 0);
        assertEquals(
                7.0, new CollectorThreads(tasks).cpuSeconds().get(Metric.CONCURRENT_CPU_SECONDS));
    }

    @Test
    void seesThisVmsPauses() {
        CollectorThreads threads = new CollectorThreads(Path.of("/proc/self/task"));
        double before = threads.cpuSeconds().get(Metric.PAUSE_CPU_SECONDS);
        for (int i = 0;
                i < 1000 && threads.cpuSeconds().get(Metric.PAUSE_CPU_SECONDS) == before;
                i++) {
            System.gc();
        }
        assertTrue(threads.cpuSeconds().get(Metric.PAUSE_CPU_SECONDS) > before);
    }
}
