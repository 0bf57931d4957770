// SPDX-License-Identifier: GPL-2.0-only

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Asks Linux where pages are, and binds threads to CPUs. The collector has no part in either. */
@SuppressWarnings("restricted")
final class Kernel {
    /** The thread id that stands for the caller. */
    static final long THIS_THREAD = 0;

    private static final int PAGE_BYTES = 4096;
    private static final long SYS_GETTID = 186;
    private static final long SYS_SCHED_SETAFFINITY = 203;
    private static final long SYS_MOVE_PAGES = 279;
    private static final MemorySegment NULL = MemorySegment.NULL;

    // A critical call receives an array's real address, not that of a copy.
    private static final Linker.Option IN_PLACE = Linker.Option.critical(true);

    private static final MethodHandle MEMSET =
            link(
                    "memset",
                    FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_LONG, JAVA_LONG),
                    IN_PLACE);
    private static final MethodHandle SYSCALL =
            link(
                    "syscall",
                    FunctionDescriptor.of(
                            JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, ADDRESS, ADDRESS, ADDRESS,
                            JAVA_LONG),
                    IN_PLACE,
                    Linker.Option.firstVariadicArg(1));

    private Kernel() {}

    static long threadId() {
        return syscall(SYS_GETTID, 0, 0, NULL, NULL);
    }

    static void bind(long threadId, int cpu) {
        MemorySegment mask = MemorySegment.ofArray(new long[] {1L << cpu});
        syscall(SYS_SCHED_SETAFFINITY, threadId, mask.byteSize(), mask, NULL);
    }

    /** The node of every 4096th byte of the array, or a negative error number. */
    static int[] nodesOf(byte[] array) {
        long[] pages = new long[Math.ceilDiv(array.length, PAGE_BYTES)];
        int[] nodes;
        long address;
        // A collection may move the array while the kernel is being asked.
        do {
            address = addressOf(array);
            for (int i = 0; i < pages.length; i++) {
                pages[i] = address + (long) i * PAGE_BYTES;
            }
            nodes = nodesAt(pages);
        } while (address != addressOf(array));
        return nodes;
    }

    /** The node of each address, or a negative error number. */
    static int[] nodesAt(long[] addresses) {
        int[] nodes = new int[addresses.length];
        // Given no target nodes, move_pages only reports.
        syscall(
                SYS_MOVE_PAGES,
                threadId(),
                addresses.length,
                MemorySegment.ofArray(addresses),
                MemorySegment.ofArray(nodes));
        return nodes;
    }

    /** Setting no bytes changes nothing, and memset returns its first argument. */
    private static long addressOf(byte[] array) {
        try {
            return (long) MEMSET.invokeExact(MemorySegment.ofArray(array), 0L, 0L);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    private static long syscall(
            long number, long id, long size, MemorySegment in, MemorySegment out) {
        long result;
        try {
            result = (long) SYSCALL.invokeExact(number, id, size, in, NULL, out, 0L);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
        if (result < 0) {
            throw new IllegalStateException("system call " + number + " failed");
        }
        return result;
    }

    private static MethodHandle link(
            String name, FunctionDescriptor type, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
    }
}
