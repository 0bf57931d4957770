// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Collections inside an upcall update the frames on both sides of the native code
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestForeignCalls
 */

import static jdk.test.lib.Asserts.assertEquals;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.lang.foreign.AddressLayout;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;

@SuppressWarnings("restricted")
public class TestForeignCalls {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final AddressLayout INT_POINTER = ADDRESS.withTargetLayout(JAVA_INT);

    private final Payload payload = Payload.create(1);

    public static void main(String[] args) throws Throwable {
        MethodHandle qsort =
                LINKER.downcallHandle(
                        LINKER.defaultLookup().findOrThrow("qsort"),
                        FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS));
        FunctionDescriptor comparison = FunctionDescriptor.of(JAVA_INT, INT_POINTER, INT_POINTER);
        MethodHandle compare =
                MethodHandles.lookup()
                        .bind(new TestForeignCalls(), "compare", comparison.toMethodType());

        try (Arena arena = Arena.ofConfined()) {
            MemorySegment numbers = arena.allocateFrom(JAVA_INT, 3, 1, 4, 2, 0);
            MemorySegment upcall = LINKER.upcallStub(compare, comparison, arena);
            Payload belowNativeFrames = Payload.create(2);
            qsort.invokeExact(numbers, 5L, JAVA_INT.byteSize(), upcall);
            belowNativeFrames.verify(2);
            assertEquals("[0, 1, 2, 3, 4]", Arrays.toString(numbers.toArray(JAVA_INT)));
        }
    }

    int compare(MemorySegment left, MemorySegment right) {
        Heap.minor();
        Heap.major();
        payload.verify(1);
        return Integer.compare(left.get(JAVA_INT, 0), right.get(JAVA_INT, 0));
    }
}
