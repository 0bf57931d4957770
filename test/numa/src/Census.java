// SPDX-License-Identifier: GPL-2.0-only

/** Prints where the kernel finds data, as the lines that census.awk reads. */
final class Census {
    private static final int NODES = 4;

    private Census() {}

    /** Prints "census PHASE KIND CPU", then the samples on each node, then those on none. */
    static void take(String phase, String kind, int cpu, byte[][] table) {
        Data.verify(table);
        int[] samples = new int[NODES + 1];
        for (byte[] array : table) {
            if (array != null) {
                for (int node : Kernel.nodesOf(array)) {
                    samples[node < 0 ? NODES : node]++;
                }
            }
        }
        StringBuilder line = new StringBuilder(String.join(" ", "census", phase, kind));
        line.append(' ').append(cpu);
        for (int count : samples) {
            line.append(' ').append(count);
        }
        System.out.println(line);
    }
}
