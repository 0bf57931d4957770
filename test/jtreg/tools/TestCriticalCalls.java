// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A critical downcall works in place on a private array, while other threads collect
 *      locally and ask for pauses
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -Xbatch TestCriticalCalls
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertNotEquals;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.MB;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.Future;

@SuppressWarnings("restricted")
public class TestCriticalCalls {
    private static final int LENGTH = 100;
    private static final int MAX_HEADER_BYTES = 24;
    private static final int BUSY_MICROSECONDS = 5000;
    private static final int PAUSES = 6;
    private static final MethodHandle INCREMENT = link();

    private static MethodHandle link() {
        System.loadLibrary("CriticalCalls");
        return Linker.nativeLinker()
                .downcallHandle(
                        SymbolLookup.loaderLookup().findOrThrow("sleep_then_increment"),
                        FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_INT, JAVA_INT),
                        Linker.Option.critical(true));
    }

    public static void main(String[] args) throws Throwable {
        Method caller = Tier.method(TestCriticalCalls.class, "increment");
        for (Tier tier : Tier.values()) {
            tier.prepare(caller, () -> increment(new int[LENGTH], 0));
            callLeavesArrayPrivate();
            tier.assertRuns(caller);
            callDuringCollections();
        }
    }

    private static long increment(int[] array, int microseconds) throws Throwable {
        return (long) INCREMENT.invokeExact(MemorySegment.ofArray(array), LENGTH, microseconds);
    }

    private static void callLeavesArrayPrivate() throws Throwable {
        Heap.youngPause();
        Counters start = Counters.read();
        int[] array = new int[LENGTH];
        long elements = increment(array, 0);
        long address = Heap.addressOf(array);
        assertTrue(
                address < elements && elements <= address + MAX_HEADER_BYTES,
                "the function got the array itself");
        Heap.minor();
        assertNotEquals(address, Heap.addressOf(array), "a minor moves the array afterwards");
        assertEquals(0L, start.pausesSince(), "pauses");
        assertAllEqual(1, array);
    }

    private static void callDuringCollections() throws Throwable {
        Future<?> collector =
                Threads.start(
                        () -> {
                            for (int pause = 0; pause < PAUSES; pause += 2) {
                                Heap.churn(2 * MB);
                                Heap.youngPause();
                                Heap.churn(2 * MB);
                                Heap.fullPause();
                            }
                            return null;
                        });
        Counters start = Counters.read();
        do {
            int[] array = new int[LENGTH];
            increment(array, BUSY_MICROSECONDS);
            Heap.churn(MB / 2);
            increment(array, BUSY_MICROSECONDS);
            assertAllEqual(2, array);
        } while (!collector.isDone());
        collector.get();
        assertGT(start.growthOf("minor_collections"), 0L, "minor collections");
    }

    private static void assertAllEqual(int expected, int[] array) {
        assertTrue(Arrays.stream(array).allMatch(value -> value == expected), "writes were lost");
    }
}
