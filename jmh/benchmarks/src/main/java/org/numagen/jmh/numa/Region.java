// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import java.util.Arrays;
import java.util.stream.Stream;

/** Long-lived heap memory, in blocks small enough for every collector to move them. */
public final class Region {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final long[][] blocks;

    public Region(long bytes) {
        blocks = new long[(int) Math.ceilDiv(bytes, BLOCK_BYTES)][BLOCK_BYTES / Long.BYTES];
    }

    public void fill(long value) {
        for (long[] block : blocks) {
            Arrays.fill(block, value);
        }
    }

    public long sum() {
        long sum = 0;
        for (long[] block : blocks) {
            for (long word : block) {
                sum += word;
            }
        }
        return sum;
    }

    boolean holdsOnly(long value) {
        return Stream.of(blocks).flatMapToLong(Arrays::stream).allMatch(word -> word == value);
    }
}
