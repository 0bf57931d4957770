// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

/** The program whose start-up is timed. */
public final class TrivialProgram {
    private TrivialProgram() {}

    public static void main(String[] args) {
        System.out.println("Hello");
    }
}
