// SPDX-License-Identifier: GPL-2.0-only

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** Brings about pauses beside old data that it never touches. Its argument is that data in MB. */
public class OldData {
    static final int SURVIVING_MB = 200;

    private static final int IDLE_PAUSES = 30;
    private static final int SURVIVING_PAUSES = 5;
    private static final int LINKS_PER_MB = 4096;

    /** With its array, this takes about 256 bytes. */
    private record Link(Link next, long[] data) {}

    private static Link[] old;
    private static Link[] surviving;
    private static volatile Object garbage;

    public static void main(String[] args) {
        old = chains(Integer.parseInt(args[0]));
        System.gc();
        awaitPauses(SURVIVING_PAUSES);

        System.out.println("Phase idle");
        awaitPauses(IDLE_PAUSES);

        System.out.println("Phase surviving");
        for (int i = 0; i < SURVIVING_PAUSES; i++) {
            surviving = chains(SURVIVING_MB);
            awaitPauses(1);
        }

        System.out.println("Phase full");
        System.gc();
    }

    private static Link[] chains(int megabytes) {
        Link[] chains = new Link[megabytes];
        for (int i = 0; i < megabytes * LINKS_PER_MB; i++) {
            chains[i / LINKS_PER_MB] = new Link(chains[i / LINKS_PER_MB], new long[27]);
        }
        return chains;
    }

    private static long pauses() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    private static void awaitPauses(int count) {
        for (long end = pauses() + count; pauses() < end; ) {
            for (int i = 0; i < 256; i++) {
                garbage = new byte[4000];
            }
        }
    }
}
