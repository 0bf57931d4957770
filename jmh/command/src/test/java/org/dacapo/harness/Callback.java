// SPDX-License-Identifier: GPL-2.0-only
package org.dacapo.harness;

/** Stands in for the part of DaCapo's class that our callback uses. */
public class Callback {
    /** Only the last iteration is timed. */
    protected enum Mode {
        WARMUP,
        TIMING
    }

    protected Mode mode;
    private int iterationsLeft;

    public Callback(CommandLineArgs arguments) {
        iterationsLeft = arguments.iterations();
        mode = iterationsLeft == 1 ? Mode.TIMING : Mode.WARMUP;
    }

    public boolean isWarmup() {
        return mode == Mode.WARMUP;
    }

    public void start(String benchmark) {}

    public void stop(long duration) {}

    public boolean runAgain() {
        boolean again = isWarmup();
        mode = --iterationsLeft == 1 ? Mode.TIMING : mode;
        return again;
    }
}
