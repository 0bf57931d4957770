// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.numagen.jmh.support.Crew;
import org.numagen.jmh.support.WrongAnswer;

import java.util.Arrays;
import java.util.stream.Stream;

/** Threads that overwrite memory from end to end: all the same region, or each its own. */
final class Sweepers implements AutoCloseable {
    private final Crew crew;
    private final Region[] regions;
    private long sweeps;

    Sweepers(boolean shared, int megabytes, int threads) {
        long bytes = (long) megabytes << 20;
        crew = new Crew(threads);
        regions = new Region[threads];
        if (shared) {
            Arrays.fill(regions, new Region(bytes));
        } else {
            crew.run(member -> regions[member] = new Region(bytes / threads));
        }
    }

    void sweep() {
        long value = ++sweeps;
        crew.run(member -> regions[member].fill(value));
    }

    void check() {
        WrongAnswer.unless(
                Stream.of(regions).distinct().allMatch(region -> region.holdsOnly(sweeps)),
                "memory does not hold the last sweep's value");
    }

    @Override
    public void close() {
        crew.close();
    }
}
