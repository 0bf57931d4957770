// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** A reading of the collector's counters, which are totals over all threads. */
public final class Counters {
    private static final List<GarbageCollectorMXBean> COLLECTORS =
            ManagementFactory.getGarbageCollectorMXBeans();

    private final String report = Jcmd.run("GC.heap_info");
    private final long youngPauses = pauses("NumaGen Young");
    private final long fullPauses = pauses("NumaGen Full");

    private Counters() {}

    public static Counters read() {
        return new Counters();
    }

    public long get(String name) {
        String label = " " + name + ": ";
        int start = report.indexOf(label);
        if (start < 0) {
            throw new IllegalArgumentException("no counter " + name + " in\n" + report);
        }
        return Long.parseLong(report, start + label.length(), report.indexOf('\n', start), 10);
    }

    /** How much the counter has grown since this reading. */
    public long growthOf(String name) {
        return read().get(name) - get(name);
    }

    public long youngPausesSince() {
        return pauses("NumaGen Young") - youngPauses;
    }

    public long fullPausesSince() {
        return pauses("NumaGen Full") - fullPauses;
    }

    public long pausesSince() {
        return youngPausesSince() + fullPausesSince();
    }

    private static long pauses(String collectorName) {
        for (GarbageCollectorMXBean collector : COLLECTORS) {
            if (collector.getName().equals(collectorName)) {
                return collector.getCollectionCount();
            }
        }
        throw new IllegalStateException("no collector named " + collectorName);
    }
}
