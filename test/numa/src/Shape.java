// SPDX-License-Identifier: GPL-2.0-only

/** Data in four parts, for SteadyUse. */
interface Shape {
    int PARTS = 4;

    /** How many places of a part a census asks about. */
    int SPOTS = 256;

    /** A byte of an object. */
    record Spot(Object object, long offset) {}

    void load(int part);

    /** Uses a little of the part, and fails if it is corrupt. Each call has the next step. */
    void use(int part, int step);

    /** One of SPOTS places that are spaced evenly over the part. */
    Spot spot(int part, int index);

    /** A number below the bound that looks random. Unlike a generator, it needs no heap object. */
    static int scatter(int step, int bound) {
        long bits = step * 0x9E3779B97F4A7C15L;
        bits = (bits ^ bits >>> 32) * 0xBF58476D1CE4E5B9L;
        return (int) ((bits >>> 32) * bound >>> 32);
    }

    static void check(boolean isIntact, int part) {
        if (!isIntact) {
            throw new AssertionError("part " + part + " is corrupt");
        }
    }
}
