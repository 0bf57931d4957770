// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

/** A point, a direction or a colour. */
record Vec3(double x, double y, double z) {
    Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    Vec3 minus(Vec3 other) {
        return new Vec3(x - other.x, y - other.y, z - other.z);
    }

    Vec3 times(double factor) {
        return new Vec3(x * factor, y * factor, z * factor);
    }

    Vec3 times(Vec3 other) {
        return new Vec3(x * other.x, y * other.y, z * other.z);
    }

    double dot(Vec3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    double length() {
        return Math.sqrt(dot(this));
    }

    Vec3 unit() {
        return times(1 / length());
    }
}
