// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The flags with which a user of G1 or ZGC asks for concurrent collections have that effect
 * @run main/othervm -Xmx256m -XX:+ExplicitGCInvokesConcurrent TestTriggers explicit 0
 * @run main/othervm -Xmx256m -XX:+ExplicitGCInvokesConcurrent -XX:ConcGCThreads=0
 *      TestTriggers explicit 1
 * @run main/othervm -Xms16m -Xmx256m TestTriggers periodic 0
 * @run main/othervm -Xms16m -Xmx256m -XX:-G1PeriodicGCInvokesConcurrent TestTriggers periodic 1
 * @run main/othervm -Xms256m -Xmx256m -Xmn8m -XX:MaxTenuringThreshold=0 -XX:-G1UseAdaptiveIHOP
 *      -XX:InitiatingHeapOccupancyPercent=20 -Xlog:gc:gc.log TestTriggers occupancy 0
 * @run main/othervm -Xms128m -Xmx128m -XX:NumaGenLocalHeaps=never -XX:-NumaGenVerify TestTriggers stale 0
 * @run main/othervm -Xms16m -Xmx1g -XX:SoftMaxHeapSize=96m TestTriggers soft 0
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLessThan;
import static jdk.test.lib.Asserts.assertNull;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import com.sun.management.HotSpotDiagnosticMXBean;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

public class TestTriggers {
    private static final List<byte[]> KEPT = new ArrayList<>();
    private static byte[] garbage;
    private static Object shared;

    public static void main(String[] args) throws Exception {
        Counters start = Counters.read();
        switch (args[0]) {
            case "explicit" -> explicit();
            case "periodic" -> periodic();
            case "occupancy" -> occupancy();
            case "stale" -> stale();
            default -> soft();
        }
        assertEquals(Long.parseLong(args[1]), Math.min(1, start.fullPausesSince()), "full pauses");
    }

    private static void keep(int bytes) {
        for (int i = 0; i < bytes / (4 * KB); i++) {
            KEPT.add(new byte[4 * KB]);
        }
    }

    private static void explicit() {
        keep(32 * MB);
        System.gc();
        assertTrue(Heap.isOld(KEPT.getFirst()));
        WeakReference<byte[]> reference = new WeakReference<>(KEPT.getFirst());
        KEPT.clear();
        System.gc();
        assertNull(reference.get(), "a new reference to a dead old object");
        assertLessThan(Heap.used(), 16L * MB, "heap in use");

        reference = dropListWithNewArray();
        System.gc();
        assertNull(reference.get(), "an element of a dead old list's new large array");
    }

    private static WeakReference<byte[]> dropListWithNewArray() {
        ArrayList<byte[]> list = new ArrayList<>(List.of(new byte[1]));
        shared = list;
        System.gc();
        list.ensureCapacity(MB);
        shared = null;
        return new WeakReference<>(list.getFirst());
    }

    private static void periodic() throws InterruptedException {
        keep(96 * MB);
        KEPT.clear();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .setVMOption("G1PeriodicGCInterval", "100");
        while (Runtime.getRuntime().totalMemory() > 48 * MB) {
            Thread.sleep(100);
        }
    }

    private static void occupancy() throws Exception {
        String started = "Concurrent Start";
        keep(40 * MB);
        assertTrue(GcLog.find(started).isEmpty(), "no marking below the threshold");
        keep(32 * MB);
        GcLog.assertContains(started);
    }

    /** Old data that has died is found although nothing is tenured. */
    private static void stale() {
        keep(40 * MB);
        Counters start = Counters.read();
        while (!Heap.isOld(KEPT.getLast())) {
            Heap.youngPause();
        }
        KEPT.clear();
        for (int pauses = 0;
                start.growthOf("old_markings") == 0 || Heap.used() > 16 * MB;
                pauses++) {
            assertLessThan(pauses, 1000, "pauses that have not freed it");
            for (int i = 0; i < 16 * MB / (4 * KB); i++) {
                garbage = new byte[4 * KB];
            }
            Heap.youngPause();
        }
    }

    /** Pauses this dear would otherwise make the eden grow to half of the heap. */
    private static void soft() {
        keep(16 * MB);
        for (int i = 0; i < 1024 * MB / (4 * KB); i++) {
            garbage = new byte[4 * KB];
            if (i % 16 == 0) {
                KEPT.set(i / 16 % KEPT.size(), garbage);
            }
            assertLessThan(Runtime.getRuntime().totalMemory(), 144L * MB, "committed");
        }
    }
}
