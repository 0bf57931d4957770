// SPDX-License-Identifier: GPL-2.0-only

import java.lang.ref.Reference;
import java.util.Arrays;

/** Allocates what the probes keep and what they throw away. */
final class Data {
    static final int MB = 1 << 20;
    static final int SMALL_BYTES = 2000;
    static final int LARGE_BYTES = MB;

    /** Enough garbage for a thread to be given a local heap, and to collect it several times. */
    static final int WARM_UP_MB = 48;

    private static final int GARBAGE_CHAIN_LENGTH = 16;

    private record Link(Link next, byte[] payload) {}

    private Data() {}

    static byte[][] table(int bytes, int arrayBytes) {
        return new byte[bytes / arrayBytes][];
    }

    /** Fills the table with arrays, and writes to all of each so that its pages exist. */
    static byte[][] fill(byte[][] table, int arrayBytes) {
        for (int i = 0; i < table.length; i++) {
            table[i] = new byte[arrayBytes];
            Arrays.fill(table[i], pattern(i));
        }
        return table;
    }

    static byte[][] allocate(int bytes, int arrayBytes) {
        return fill(table(bytes, arrayBytes), arrayBytes);
    }

    static void verify(byte[][] table) {
        for (int i = 0; i < table.length; i++) {
            byte[] array = table[i];
            if (array != null
                    && (array[0] != pattern(i) || array[array.length - 1] != pattern(i))) {
                throw new AssertionError("array " + i + " is corrupt");
            }
        }
    }

    /** Allocates garbage that stays private, chained so that the compilers cannot remove it. */
    static void churn(int megabytes) {
        Link chain = null;
        for (int i = 0; i < megabytes * (MB / SMALL_BYTES); i++) {
            chain = new Link(i % GARBAGE_CHAIN_LENGTH == 0 ? null : chain, new byte[SMALL_BYTES]);
        }
        Reference.reachabilityFence(chain);
    }

    static byte pattern(int index) {
        return (byte) (index | 1);
    }
}
