// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import com.sun.management.ThreadMXBean;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;

/** Usage: BeanMeter OPERATION. Prints its bytes, as another thread reads them from the bean. */
public final class BeanMeter {
    private static final long TOTAL_BYTES = 256L * Allocations.MB;
    private static final ThreadMXBean THREADS =
            ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private BeanMeter() {}

    public static void main(String[] args) throws Exception {
        Method operation = Allocations.class.getMethod(args[0]);
        Allocations allocations = new Allocations();
        operation.invoke(allocations);

        long operations = 0;
        long start = THREADS.getCurrentThreadAllocatedBytes();
        for (; THREADS.getCurrentThreadAllocatedBytes() - start < TOTAL_BYTES; operations++) {
            operation.invoke(allocations);
        }
        long id = Thread.currentThread().threadId();
        long end = CompletableFuture.supplyAsync(() -> THREADS.getThreadAllocatedBytes(id)).get();
        System.out.println((double) (end - start) / operations);
    }
}
