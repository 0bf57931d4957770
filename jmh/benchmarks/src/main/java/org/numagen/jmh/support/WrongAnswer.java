// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

/** A benchmark computed something other than its known answer, so its time means nothing. */
public final class WrongAnswer extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WrongAnswer(String message) {
        super(message);
    }

    public static void unless(boolean correct, String message) {
        if (!correct) {
            throw new WrongAnswer(message);
        }
    }

    public static void unlessEqual(long expected, long actual, String what) {
        if (expected != actual) {
            throw new WrongAnswer(what + " is " + actual + ", expected " + expected);
        }
    }

    /** Allows for floating-point sums taken in another order. */
    public static void unlessClose(double expected, double actual, String what) {
        if (!(Math.abs(expected - actual) <= 1e-9 * Math.max(1, Math.abs(expected)))) {
            throw new WrongAnswer(what + " is " + actual + ", expected " + expected);
        }
    }
}
