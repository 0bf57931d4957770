// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.Noise;

import java.util.SplittableRandom;

/** A point mass. */
record Body(double mass, Vec2 position, Vec2 velocity) {
    private static final double MASS_WITHIN_CUTOFF = 0.999;

    /** One of {@code count} bodies drawn from Plummer's model, laid out in the plane. */
    static Body plummer(int index, int count) {
        SplittableRandom random = Noise.at(0, index);
        double enclosedMass = random.nextDouble(Double.MIN_NORMAL, MASS_WITHIN_CUTOFF);
        double radius = 1 / Math.sqrt(Math.pow(enclosedMass, -2.0 / 3) - 1);
        double escapeSpeed = Math.sqrt(2) * Math.pow(1 + radius * radius, -0.25);
        double share; // Of the escape speed, by rejection sampling.
        do {
            share = random.nextDouble();
        } while (random.nextDouble(0.1) > share * share * Math.pow(1 - share * share, 3.5));
        return new Body(
                1.0 / count,
                Vec2.polar(radius, random.nextDouble(Math.TAU)),
                Vec2.polar(share * escapeSpeed, random.nextDouble(Math.TAU)));
    }

    Body advance(Vec2 acceleration, double time) {
        Vec2 newVelocity = velocity.plus(acceleration.times(time));
        return new Body(mass, position.plus(newVelocity.times(time)), newVelocity);
    }
}
