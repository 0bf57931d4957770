// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import java.util.Locale;

/** How a figure stands to its target, from the worst to the best. */
enum Attainment {
    MISSED,
    NOT_MEASURED,
    /** The interval spans the limit, or there is only one run. */
    NOT_RESOLVED,
    MET;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
