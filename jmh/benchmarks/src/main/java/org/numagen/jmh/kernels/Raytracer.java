// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Renders a square image, each pixel independently of the others. */
public class Raytracer extends ForkJoinBenchmark<Rope<Rope<Vec3>>> {
    static final int REFLECTIONS = 4;

    /** Pixels along a side. */
    @Param("512")
    public int size;

    private Scene scene;

    @Benchmark
    public Object run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        scene = Scene.standard();
    }

    @Override
    protected Rope<Rope<Vec3>> compute() {
        return Rope.tabulate(size, 1, row -> Rope.tabulate(size, column -> pixel(row, column)));
    }

    private Vec3 pixel(int row, int column) {
        Vec3 direction = new Vec3((column + 0.5) / size - 0.5, 0.5 - (row + 0.5) / size, 1).unit();
        return scene.trace(new Scene.Ray(new Vec3(0, 0, 0), direction), REFLECTIONS);
    }

    @Override
    protected void check(Rope<Rope<Vec3>> image) {
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                WrongAnswer.unless(
                        pixel(row, column).equals(image.get(row).get(column)),
                        "a pixel differs from the sequential image");
            }
        }
    }
}
