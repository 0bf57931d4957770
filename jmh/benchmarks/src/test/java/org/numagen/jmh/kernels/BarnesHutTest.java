// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.numagen.jmh.support.WrongAnswer;

import java.util.List;

class BarnesHutTest {
    @Test
    void withoutApproximationAgreesWithDirectSummation() {
        int count = 600;
        Rope<Body> bodies = Rope.tabulate(count, i -> Body.plummer(i, count));
        List<Body> expected = bodies.toList();
        for (int step = 0; step < 2; step++) {
            List<Body> before = expected;
            expected =
                    before.stream()
                            .map(
                                    body ->
                                            body.advance(
                                                    BarnesHut.directAcceleration(body, before),
                                                    BarnesHut.TIME_STEP))
                            .toList();
            bodies = BarnesHut.step(bodies, 0);
        }
        for (int i = 0; i < count; i++) {
            assertEquals(
                    0,
                    expected.get(i).position().minus(bodies.get(i).position()).lengthSquared(),
                    1e-20);
        }
    }

    @Test
    void bodiesInOnePlaceDoNotRecurseForever() {
        Quadtree tree = Quadtree.of(Rope.tabulate(3, _ -> new Body(1, new Vec2(1, 1), Vec2.ZERO)));
        assertEquals(3, tree.mass());
    }

    @Test
    void checkAcceptsTheApproximationButNotWrongForces() {
        BarnesHut kernel = new BarnesHut();
        kernel.size = 1500;
        kernel.steps = 2;
        kernel.prepare();
        BarnesHut.Step last = kernel.compute();
        kernel.check(last);
        Rope<Body> heavier =
                last.before()
                        .map(body -> new Body(1.2 * body.mass(), body.position(), body.velocity()));
        assertThrows(
                WrongAnswer.class, () -> kernel.check(new BarnesHut.Step(heavier, last.after())));
    }
}
