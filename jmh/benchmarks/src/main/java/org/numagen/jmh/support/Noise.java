// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.util.SplittableRandom;

/** Repeatable pseudo-random input, as a function of an index so that it can be made in parallel. */
public final class Noise {
    private Noise() {}

    /** A generator that depends on nothing but its two arguments. */
    public static SplittableRandom at(int stream, int index) {
        return new SplittableRandom((long) stream << 32 | index);
    }
}
