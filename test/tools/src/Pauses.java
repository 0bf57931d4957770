// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** Counts pauses. As a program, it brings about local collections and both kinds of pause. */
public final class Pauses {
    private Pauses() {}

    public static void main(String[] args) {
        Allocations allocations = new Allocations();
        Allocations.repeat(64, allocations::privateList);
        Allocations.repeat(256, allocations::sharedList);
        System.gc();
    }

    static long count(String collector) {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(bean -> bean.getName().equals(collector))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .findFirst()
                .orElseThrow();
    }
}
