// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.ForkJoinBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Gravity among bodies in the plane, with a new quadtree for every step. */
public class BarnesHut extends ForkJoinBenchmark<BarnesHut.Step> {
    static final double TIME_STEP = 0.025;
    private static final double OPENING_ANGLE = 0.5;
    private static final int CHECKED_BODIES = 200;

    /** Of the approximation at that opening angle, as a root mean square. */
    private static final double TOLERATED_ERROR = 0.05;

    /** Bodies. */
    @Param("400000")
    public int size;

    @Param("20")
    public int steps;

    private Rope<Body> initial;

    /** The bodies on either side of a step. */
    record Step(Rope<Body> before, Rope<Body> after) {}

    @Benchmark
    public Object run() {
        return computeInPool();
    }

    @Override
    protected void prepare() {
        // Ring by ring, so that consecutive bodies walk much the same part of the tree.
        List<Vec2> places = Rope.tabulate(size, i -> Body.plummer(i, size).position()).toList();
        Comparator<Vec2> byRing =
                Comparator.comparingLong(place -> Math.round(8 * Math.log(place.lengthSquared())));
        Comparator<Vec2> around =
                byRing.thenComparingDouble(place -> Math.atan2(place.y(), place.x()));
        List<Integer> order =
                IntStream.range(0, size)
                        .boxed()
                        .sorted(Comparator.comparing(places::get, around))
                        .toList();
        initial = Rope.tabulate(size, i -> Body.plummer(order.get(i), size));
    }

    @Override
    protected Step compute() {
        Rope<Body> bodies = initial;
        for (int i = 1; i < steps; i++) {
            bodies = step(bodies, OPENING_ANGLE);
        }
        return new Step(bodies, step(bodies, OPENING_ANGLE));
    }

    static Rope<Body> step(Rope<Body> bodies, double openingAngle) {
        Quadtree tree = Quadtree.of(bodies);
        return bodies.map(
                body ->
                        body.advance(
                                tree.accelerationAt(body.position(), openingAngle), TIME_STEP));
    }

    /** Direct summation is quadratic, so it checks the last step of a sample of the bodies. */
    @Override
    protected void check(Step last) {
        WrongAnswer.unlessEqual(size, last.after.length(), "the number of bodies");
        List<Body> before = last.before.toList();
        double error = 0;
        double magnitude = 0;
        for (int i = 0; i < size; i += Math.ceilDiv(size, CHECKED_BODIES)) {
            Vec2 expected = directAcceleration(before.get(i), before).times(TIME_STEP);
            Vec2 actual = last.after.get(i).velocity().minus(before.get(i).velocity());
            error += actual.minus(expected).lengthSquared();
            magnitude += expected.lengthSquared();
        }
        WrongAnswer.unless(
                Math.sqrt(error) <= TOLERATED_ERROR * Math.sqrt(magnitude),
                "the forces differ from direct summation");
    }

    static Vec2 directAcceleration(Body body, List<Body> bodies) {
        double x = 0;
        double y = 0;
        for (Body other : bodies) {
            double dx = other.position().x() - body.position().x();
            double dy = other.position().y() - body.position().y();
            double pull =
                    other.mass() * Math.pow(dx * dx + dy * dy + Quadtree.SOFTENING_SQUARED, -1.5);
            x += pull * dx;
            y += pull * dy;
        }
        return new Vec2(x, y);
    }
}
