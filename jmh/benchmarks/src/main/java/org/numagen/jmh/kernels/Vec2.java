// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

/** A point or direction in the plane. */
record Vec2(double x, double y) {
    static final Vec2 ZERO = new Vec2(0, 0);

    static Vec2 polar(double radius, double angle) {
        return new Vec2(radius * Math.cos(angle), radius * Math.sin(angle));
    }

    Vec2 plus(Vec2 other) {
        return new Vec2(x + other.x, y + other.y);
    }

    Vec2 minus(Vec2 other) {
        return new Vec2(x - other.x, y - other.y);
    }

    Vec2 times(double factor) {
        return new Vec2(x * factor, y * factor);
    }

    double lengthSquared() {
        return x * x + y * y;
    }
}
