// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

import java.util.concurrent.TimeUnit;

/** Allocates private objects, writes them, and drops them. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Allocation extends MeteredBenchmark {
    private static final int SMALL_OBJECTS = 16;
    private static final int CACHE_LINE = 64;

    @Benchmark
    @OperationsPerInvocation(SMALL_OBJECTS)
    public Object smallObjects() {
        return Link.chain(SMALL_OBJECTS);
    }

    @Benchmark
    public byte[] kilobyteBuffers() {
        return touch(new byte[1024]);
    }

    @Benchmark
    public byte[] megabyteArrays() {
        return touch(new byte[1024 * 1024]);
    }

    /** Reads and writes every cache line, which must arrive zeroed however often it was reused. */
    private static byte[] touch(byte[] buffer) {
        int stale = 0;
        for (int i = 0; i < buffer.length; i += CACHE_LINE) {
            stale |= buffer[i];
            buffer[i] = 1;
        }
        WrongAnswer.unlessEqual(0, stale, "a new array's content");
        return buffer;
    }
}
