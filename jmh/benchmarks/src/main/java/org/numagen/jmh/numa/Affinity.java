// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.NumaNode;
import org.numagen.jmh.support.UnsuitableMachine;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.BitSet;

/** Binds threads to nodes, which Java has no interface for. */
public final class Affinity {
    private Affinity() {}

    @SuppressWarnings("restricted")
    public static void bindCurrentThread(NumaNode node) {
        BitSet cpus = new BitSet();
        node.cpus().forEach(cpus::set);
        Linker linker = Linker.nativeLinker();
        MethodHandle setAffinity =
                linker.downcallHandle(
                        linker.defaultLookup().findOrThrow("sched_setaffinity"),
                        FunctionDescriptor.of(
                                ValueLayout.JAVA_INT,
                                ValueLayout.JAVA_INT,
                                ValueLayout.JAVA_LONG,
                                ValueLayout.ADDRESS));
        int status;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment mask = arena.allocateFrom(ValueLayout.JAVA_LONG, cpus.toLongArray());
            status = (int) setAffinity.invokeExact(0, mask.byteSize(), mask);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call sched_setaffinity", e);
        }
        if (status != 0) {
            throw new UnsuitableMachine(
                    "needs to bind threads to CPUs " + node.cpus() + ", which the kernel refused");
        }
    }
}
