// SPDX-License-Identifier: GPL-2.0-only

import com.sun.management.HotSpotDiagnosticMXBean;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Brings about pauses beside old data, and at last collects half of that. Its argument is that data
 * in MB.
 */
public class OldData {
    static final int SURVIVING_MB = 200;

    private static final int IDLE_PAUSES = 30;
    private static final int SURVIVING_PAUSES = 5;
    private static final int MIXED_PAUSES = 3;
    private static final int LINKS_PER_MB = 4096;

    /** With its array, this takes about 256 bytes. */
    private static final class Link {
        private final long[] data = new long[27];
        private Link next;

        Link(Link next) {
            this.next = next;
        }
    }

    private static final HotSpotDiagnosticMXBean FLAGS =
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

    private static Link[] old;
    private static Link[] surviving;
    private static volatile Object garbage;

    public static void main(String[] args) throws InterruptedException {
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

        if (FLAGS.getVMOption("UseNumaGenGC").getValue().equals("true")) {
            System.out.println("Phase cycle");
            collectHalfConcurrently();
        }
    }

    /** A periodic collection starts the marking. */
    private static void collectHalfConcurrently() throws InterruptedException {
        for (Link chain : old) {
            for (Link link = chain; link != null && link.next != null; link = link.next) {
                link.next = link.next.next;
            }
        }
        long used = usedBytes();
        FLAGS.setVMOption("G1PeriodicGCInterval", "100");
        while (usedBytes() > used - old.length * (1L << 20) / 4) {
            Thread.sleep(100);
        }

        // Further periods bring the mixed pauses.
        for (long end = pauses() + MIXED_PAUSES; pauses() < end; ) {
            Thread.sleep(100);
        }
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static Link[] chains(int megabytes) {
        Link[] chains = new Link[megabytes];
        for (int i = 0; i < megabytes * LINKS_PER_MB; i++) {
            chains[i / LINKS_PER_MB] = new Link(chains[i / LINKS_PER_MB]);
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
