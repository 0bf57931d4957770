// SPDX-License-Identifier: GPL-2.0-only

package sun.jvm.hotspot.gc.numagen;

import sun.jvm.hotspot.debugger.Address;
import sun.jvm.hotspot.gc.shared.CollectedHeap;
import sun.jvm.hotspot.gc.shared.CollectedHeapName;
import sun.jvm.hotspot.gc.shared.LiveRegionsClosure;
import sun.jvm.hotspot.runtime.VM;
import sun.jvm.hotspot.types.Type;

import java.io.PrintStream;

/**
 * The serviceability agent's view of the heap. It reads the fields that vmStructs_numaGen.hpp
 * lists.
 */
public class NumaGenHeap extends CollectedHeap {
    private static final double MEGABYTE = 1024 * 1024;

    public NumaGenHeap(Address address) {
        super(address);
    }

    @Override
    public CollectedHeapName kind() {
        return CollectedHeapName.NUMAGEN;
    }

    @Override
    public long capacity() {
        Address pools = type("NumaGenChunks").getAddressField("_pools").getValue();
        return bytesIn(
                type("NumaGenChunkPools").getCIntegerField("_committed_chunks").getValue(pools));
    }

    @Override
    public long used() {
        return surveyed("_eden_bytes") + surveyed("_survivor_bytes") + surveyed("_old_bytes");
    }

    /**
     * Young chunks cannot be parsed, and a walk of the old ones alone would pass for the whole
     * heap.
     */
    @Override
    public void liveRegionsIterate(LiveRegionsClosure closure) {
        throw new UnsupportedOperationException(
                "jhsdb cannot list the objects in a NumaGen heap. Use jcmd's GC.class_histogram,"
                        + " GC.heap_dump or Thread.print -l on the running VM");
    }

    @Override
    public void printOn(PrintStream out) {
        out.println("NumaGen Heap:");
        printSize(out, "reserved", reservedRegion().byteSize());
        printSize(out, "committed", capacity());
        printSize(out, "used", used());
        printSize(out, "eden", surveyed("_eden_bytes"));
        printSize(out, "survivors", surveyed("_survivor_bytes"));
        printSize(out, "old", surveyed("_old_bytes"));
    }

    private static void printSize(PrintStream out, String name, long bytes) {
        out.printf("   %-9s = %d (%sMB)%n", name, bytes, bytes / MEGABYTE);
    }

    private long surveyed(String field) {
        Address monitoring =
                type("NumaGenHeap").getAddressField("_monitoring").getValue(getAddress());
        return type("NumaGenMonitoring").getCIntegerField(field).getValue(monitoring);
    }

    private static long bytesIn(long chunks) {
        return chunks << VM.getVM().getTypeDataBase().lookupIntConstant("NumaGenChunkShift");
    }

    private static Type type(String name) {
        return VM.getVM().getTypeDataBase().lookupType(name);
    }
}
