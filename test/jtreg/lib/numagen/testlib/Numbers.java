// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertLTE;

import jdk.test.lib.process.OutputAnalyzer;

/** Reads and checks the figures in a tool's output. */
public final class Numbers {
    private Numbers() {}

    /** Each # in the regular expression stands for a number. They are counted from 1. */
    public static double read(OutputAnalyzer output, String pattern, int index) {
        String regex = pattern.replace("#", "(\\d+(?:\\.\\d+)?)");
        return Double.parseDouble(output.shouldMatch(regex).firstMatch(regex, index));
    }

    public static void assertNear(double expected, double actual, double tolerance, String what) {
        assertLTE(
                Math.abs(expected - actual), tolerance, what + ": " + actual + " for " + expected);
    }
}
