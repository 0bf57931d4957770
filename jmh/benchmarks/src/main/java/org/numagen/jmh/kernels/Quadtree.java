// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.Parallel;

import java.util.List;
import java.util.function.IntFunction;

/** A square of space, the mass inside it, and its occupied quarters unless it is a leaf. */
record Quadtree(double mass, Vec2 centerOfMass, double width, List<Quadtree> quarters) {
    /** Keeps the force between close bodies finite. */
    static final double SOFTENING_SQUARED = 0.0025;

    /** Bodies closer than this count as one, which bounds the depth. */
    private static final double SMALLEST_WIDTH = 1e-9;

    static Quadtree of(Rope<Body> bodies) {
        double reach = bodies.map(body -> reach(body.position())).reduce(0.0, Math::max);
        return build(bodies, Vec2.ZERO, 2 * reach);
    }

    private static double reach(Vec2 position) {
        return Math.max(Math.abs(position.x()), Math.abs(position.y()));
    }

    private static Quadtree build(Rope<Body> bodies, Vec2 center, double width) {
        if (bodies.length() <= 1 || width < SMALLEST_WIDTH) {
            double mass = bodies.map(Body::mass).reduce(0.0, Double::sum);
            return new Quadtree(mass, mass == 0 ? center : bodies.get(0).position(), 0, List.of());
        }
        IntFunction<Quadtree> quarter =
                index -> {
                    Vec2 offset = new Vec2((index & 1) - 0.5, (index >> 1) - 0.5).times(width / 2);
                    return build(
                            bodies.filter(body -> quarterOf(body.position(), center) == index),
                            center.plus(offset),
                            width / 2);
                };
        return join(
                width,
                bodies.length() > Rope.LEAF_SIZE
                        ? Parallel.each(4, quarter)
                        : List.of(
                                quarter.apply(0),
                                quarter.apply(1),
                                quarter.apply(2),
                                quarter.apply(3)));
    }

    private static int quarterOf(Vec2 position, Vec2 center) {
        return (position.x() < center.x() ? 0 : 1) + (position.y() < center.y() ? 0 : 2);
    }

    private static Quadtree join(double width, List<Quadtree> quarters) {
        double mass = 0;
        Vec2 moment = Vec2.ZERO;
        for (Quadtree quarter : quarters) {
            mass += quarter.mass;
            moment = moment.plus(quarter.centerOfMass.times(quarter.mass));
        }
        return new Quadtree(
                mass,
                moment.times(1 / mass),
                width,
                quarters.stream().filter(quarter -> quarter.mass > 0).toList());
    }

    /** Treats a square as one mass if it appears under less than the opening angle. */
    Vec2 accelerationAt(Vec2 position, double openingAngle) {
        return addPull(Vec2.ZERO, position, openingAngle);
    }

    private Vec2 addPull(Vec2 acceleration, Vec2 position, double openingAngle) {
        Vec2 offset = centerOfMass.minus(position);
        double distanceSquared = offset.lengthSquared();
        if (width * width <= openingAngle * openingAngle * distanceSquared) {
            double softened = distanceSquared + SOFTENING_SQUARED;
            return acceleration.plus(offset.times(mass / (softened * Math.sqrt(softened))));
        }
        Vec2 sum = acceleration;
        for (int i = 0; i < quarters.size(); i++) {
            sum = quarters.get(i).addPull(sum, position, openingAngle);
        }
        return sum;
    }
}
