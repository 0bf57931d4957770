// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

/** Prints where the kernel finds data, as the lines that at-home.awk and spread.awk read. */
final class Census {
    static final int NODES = 4;

    private Census() {}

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
        print(phase, kind, cpu, samples);
    }

    /** Counts a part's spots with one system call. Any that moves meanwhile is on no node. */
    static int[] sample(Shape shape, int part) {
        Shape.Spot[] spots = new Shape.Spot[Shape.SPOTS];
        long[] addresses = new long[spots.length];
        for (int i = 0; i < spots.length; i++) {
            spots[i] = shape.spot(part, i);
            addresses[i] = addressOf(spots[i]);
        }
        int[] nodes = Kernel.nodesAt(addresses);
        int[] samples = new int[NODES + 1];
        for (int i = 0; i < spots.length; i++) {
            samples[nodes[i] < 0 || addresses[i] != addressOf(spots[i]) ? NODES : nodes[i]]++;
        }
        return samples;
    }

    private static long addressOf(Shape.Spot spot) {
        return WhiteBox.getWhiteBox().getObjectAddress(spot.object()) + spot.offset();
    }

    /** Prints "census PHASE KIND CPU", then the samples on each node, then those on none. */
    static void print(String phase, String kind, int cpu, int[] samples) {
        StringBuilder line = new StringBuilder(String.join(" ", "census", phase, kind));
        line.append(' ').append(cpu);
        for (int count : samples) {
            line.append(' ').append(count);
        }
        System.out.println(line);
    }
}
