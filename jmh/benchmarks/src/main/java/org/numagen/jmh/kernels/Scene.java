// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.Noise;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** Spheres and point lights. Every ray is tested against every sphere. */
record Scene(List<Sphere> spheres, List<Light> lights) {
    static final Vec3 SKY = new Vec3(0.1, 0.15, 0.3);
    static final double AMBIENT = 0.1;

    /** Keeps a ray from hitting the surface that it leaves. */
    static final double NEAREST_HIT = 1e-6;

    record Light(Vec3 position, Vec3 color) {}

    record Ray(Vec3 origin, Vec3 direction) {}

    record Hit(Sphere sphere, double distance) {}

    record Sphere(Vec3 center, double radius, Vec3 color, double reflectivity) {
        Optional<Hit> intersect(Ray ray) {
            Vec3 toCenter = center.minus(ray.origin);
            double along = toCenter.dot(ray.direction);
            double halfChordSquared = radius * radius - toCenter.dot(toCenter) + along * along;
            if (halfChordSquared < 0) {
                return Optional.empty();
            }
            double distance = along - Math.sqrt(halfChordSquared);
            return distance > NEAREST_HIT ? Optional.of(new Hit(this, distance)) : Optional.empty();
        }
    }

    /** Five rows of five spheres on a floor that is one huge sphere, under three lights. */
    static Scene standard() {
        List<Sphere> spheres = new ArrayList<>();
        spheres.add(new Sphere(new Vec3(0, -1002, 0), 1000, new Vec3(0.8, 0.8, 0.8), 0.2));
        for (int i = 0; i < 25; i++) {
            SplittableRandom random = Noise.at(0, i);
            Vec3 center = new Vec3(2 * (i % 5) - 4, random.nextDouble(-1, 3), 7 + 2 * (i / 5));
            Vec3 color = new Vec3(random.nextDouble(), random.nextDouble(), random.nextDouble());
            spheres.add(
                    new Sphere(center, random.nextDouble(0.6, 1), color, random.nextDouble(0.6)));
        }
        return new Scene(
                List.copyOf(spheres),
                List.of(
                        new Light(new Vec3(-10, 10, 0), new Vec3(0.6, 0.4, 0.4)),
                        new Light(new Vec3(10, 10, 2), new Vec3(0.4, 0.6, 0.4)),
                        new Light(new Vec3(0, 15, 14), new Vec3(0.4, 0.4, 0.6))));
    }

    Vec3 trace(Ray ray, int reflections) {
        return nearestHit(ray).map(hit -> shade(ray, hit, reflections)).orElse(SKY);
    }

    private Optional<Hit> nearestHit(Ray ray) {
        return spheres.stream()
                .map(sphere -> sphere.intersect(ray))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .min(Comparator.comparingDouble(Hit::distance));
    }

    private Vec3 shade(Ray ray, Hit hit, int reflections) {
        Vec3 point = ray.origin.plus(ray.direction.times(hit.distance));
        Vec3 normal = point.minus(hit.sphere.center).unit();
        Vec3 color =
                lights.stream()
                        .map(light -> lightAt(point, normal, light))
                        .reduce(new Vec3(AMBIENT, AMBIENT, AMBIENT), Vec3::plus)
                        .times(hit.sphere.color);
        if (reflections == 0) {
            return color;
        }
        Vec3 mirrored = ray.direction.minus(normal.times(2 * normal.dot(ray.direction)));
        return color.plus(
                trace(new Ray(point, mirrored), reflections - 1).times(hit.sphere.reflectivity));
    }

    private Vec3 lightAt(Vec3 point, Vec3 normal, Light light) {
        Vec3 toLight = light.position.minus(point);
        Ray ray = new Ray(point, toLight.unit());
        double facing = normal.dot(ray.direction);
        boolean lit =
                facing > 0
                        && nearestHit(ray).filter(hit -> hit.distance < toLight.length()).isEmpty();
        return light.color.times(lit ? facing : 0);
    }
}
