// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.numagen.jmh.support.WrongAnswer;

import java.util.HashSet;
import java.util.Set;

/** Renders the scene again with loops over arrays, and the textbook's quadratic for a hit. */
class RaytracerTest {
    private static final int SIZE = 48;

    private final Scene scene = Scene.standard();

    @Test
    void agreesWithASequentialTracer() {
        Raytracer kernel = new Raytracer();
        kernel.size = SIZE;
        kernel.prepare();
        Rope<Rope<Vec3>> image = kernel.compute();
        Set<Vec3> colors = new HashSet<>();
        for (int row = 0; row < SIZE; row++) {
            for (int column = 0; column < SIZE; column++) {
                double[] direction =
                        unit(new double[] {column + 0.5 - SIZE / 2, SIZE / 2 - row - 0.5, SIZE});
                assertArrayEquals(
                        trace(new double[3], direction), array(image.get(row).get(column)), 1e-6);
                colors.add(image.get(row).get(column));
            }
        }
        assertTrue(colors.size() > SIZE * SIZE / 2, "most rays hit something");
        kernel.check(image);
        assertThrows(WrongAnswer.class, () -> kernel.check(image.map(_ -> image.get(0))));
    }

    private double[] trace(double[] origin, double[] direction) {
        double[] color = new double[3];
        double weight = 1;
        for (int bounce = 0; bounce <= Raytracer.REFLECTIONS; bounce++) {
            Scene.Sphere nearest = null;
            double least = Double.POSITIVE_INFINITY;
            for (Scene.Sphere sphere : scene.spheres()) {
                if (distance(origin, direction, sphere) < least) {
                    least = distance(origin, direction, sphere);
                    nearest = sphere;
                }
            }
            if (nearest == null) {
                return add(color, weight, array(Scene.SKY));
            }
            origin = add(origin, least, direction);
            double[] normal = unit(add(origin, -1, array(nearest.center())));
            double[] light = light(origin, normal);
            for (int i = 0; i < 3; i++) {
                color[i] += weight * light[i] * array(nearest.color())[i];
            }
            weight *= nearest.reflectivity();
            direction = add(direction, -2 * dot(direction, normal), normal);
        }
        return color;
    }

    private double[] light(double[] point, double[] normal) {
        double[] sum = {Scene.AMBIENT, Scene.AMBIENT, Scene.AMBIENT};
        for (Scene.Light light : scene.lights()) {
            double[] toLight = add(array(light.position()), -1, point);
            if (scene.spheres().stream()
                    .allMatch(sphere -> distance(point, toLight, sphere) >= 1)) {
                sum = add(sum, Math.max(0, dot(normal, unit(toLight))), array(light.color()));
            }
        }
        return sum;
    }

    /** In multiples of the direction's length. */
    private static double distance(double[] origin, double[] direction, Scene.Sphere sphere) {
        double[] offset = add(origin, -1, array(sphere.center()));
        double a = dot(direction, direction);
        double b = 2 * dot(offset, direction);
        double c = dot(offset, offset) - sphere.radius() * sphere.radius();
        double root = (-b - Math.sqrt(b * b - 4 * a * c)) / (2 * a);
        return root > Scene.NEAREST_HIT ? root : Double.POSITIVE_INFINITY;
    }

    private static double[] array(Vec3 vector) {
        return new double[] {vector.x(), vector.y(), vector.z()};
    }

    private static double[] add(double[] a, double factor, double[] b) {
        return new double[] {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
    }

    private static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }

    private static double[] unit(double[] a) {
        return add(new double[3], 1 / Math.sqrt(dot(a, a)), a);
    }
}
