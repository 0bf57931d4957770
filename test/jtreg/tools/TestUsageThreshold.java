// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The old pool's thresholds warn of a leak within five points, whatever leaks
 * @run main/othervm -Xmx128m -XX:-NumaGenVerify TestUsageThreshold
 * @run main/othervm -Xms128m -Xmx128m -XX:-NumaGenVerify TestUsageThreshold
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.function.Supplier;

import javax.management.NotificationEmitter;

public class TestUsageThreshold {
    private static final long POINT = Runtime.getRuntime().maxMemory() / 100;
    private static final Semaphore WARNINGS = new Semaphore(0);
    private static final MemoryPoolMXBean OLD =
            ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getName().equals("NumaGen Old Gen"))
                    .findFirst()
                    .orElseThrow();

    public static void main(String[] args) throws Exception {
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
                .addNotificationListener((_, _) -> WARNINGS.release(), null, null);
        for (int kilobytes : new int[] {1, 20, 70, 86, 130, 200, 270, 600, KB - 1, 3 * KB}) {
            check(kilobytes * KB, byte[]::new);
        }
        check(130 * KB, bytes -> new Object[bytes / Integer.BYTES]);
        check(MB - KB, bytes -> new Object[bytes / Integer.BYTES]);
    }

    private static void check(int bytes, IntFunction<Object> allocate) throws InterruptedException {
        for (int percent : new int[] {20, 70}) {
            OLD.setUsageThreshold(percent * POINT);
            leak(percent, bytes, allocate, OLD::getUsage);
        }
        OLD.setUsageThreshold(0);
        OLD.setCollectionUsageThreshold(60 * POINT);
        leak(60, bytes, allocate, OLD::getCollectionUsage);
        OLD.setCollectionUsageThreshold(0);
    }

    private static void leak(
            int percent, int bytes, IntFunction<Object> allocate, Supplier<MemoryUsage> usage)
            throws InterruptedException {
        System.gc();
        List<Object> leak = new ArrayList<>();
        long leaked = 0;
        for (; usage.get().getUsed() < percent * POINT; leaked += bytes) {
            assertLTE(leaked / POINT, percent + 5L, "percent leaked in arrays of " + bytes);
            leak.add(allocate.apply(bytes));
            Heap.churn(bytes);
        }
        assertGT(
                (double) (leaked + bytes) / POINT,
                percent - 5.0,
                "percent leaked in arrays of " + bytes);
        WARNINGS.acquire();
        leak.clear();
    }
}
