// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import java.util.Locale;

/** How large the inputs are and how long each run lasts. */
public enum Scale {
    /** Shows that a benchmark works. Its figures mean nothing. */
    TINY,
    /** Reduced inputs, and seconds per run. */
    QUICK,
    /** The same inputs, with time for the JIT compiler to finish. */
    MEDIUM,
    /** The default inputs, and seconds per run. */
    BRIEF,
    /** The benchmarks' default inputs, which for the kernels are the paper's. */
    FULL;

    /** The scale whose inputs this one takes. */
    Scale inputs() {
        return switch (this) {
            case MEDIUM -> QUICK;
            case BRIEF -> FULL;
            default -> this;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
