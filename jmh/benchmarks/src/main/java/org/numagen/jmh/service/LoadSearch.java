// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import java.util.function.DoublePredicate;

/**
 * Chooses the loads that find the highest within a limit. They rise towards the peak, so that an
 * overload cannot spoil a lighter step, and then close in on the place where the limit was passed.
 */
final class LoadSearch {
    private static final int RISING_STEPS = 5;

    /** A single miss may be a hiccup of the machine. */
    private static final int MISSES_IN_A_ROW = 2;

    private static final double RESOLUTION = 0.05;

    /** Of the peak. A step lasts the longer, the lighter its load is. */
    private static final double LIGHTEST_SHARE = 0.04;

    private LoadSearch() {}

    /** Passes each load to the predicate, which offers it and says whether the limit held. */
    static void run(double peak, DoublePredicate carries) {
        double spacing = peak / RISING_STEPS;
        int highest = 0;
        for (int step = 1; step <= Math.min(RISING_STEPS, highest + MISSES_IN_A_ROW); step++) {
            if (carries.test(step * spacing)) {
                highest = step;
            }
        }
        double carried = highest * spacing;
        // Nothing above the peak can be kept up.
        double missed = Math.min(highest + 1, RISING_STEPS) * spacing;
        while (missed - carried > RESOLUTION * missed
                && (carried + missed) / 2 >= LIGHTEST_SHARE * peak) {
            double between = (carried + missed) / 2;
            if (carries.test(between)) {
                carried = between;
            } else {
                missed = between;
            }
        }
    }
}
