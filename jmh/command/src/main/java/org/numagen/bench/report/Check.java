// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

/**
 * One figure that is held to a target.
 *
 * @param note what helps to read the figure, or nothing
 */
record Check(Target target, String label, Figure figure, String note) {
    Attainment attainment() {
        return target.judge(figure);
    }

    String figureText() {
        return figure.text(target::format);
    }
}
