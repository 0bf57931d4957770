// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.numagen.jmh.support.WrongAnswer;

import java.util.function.Consumer;

/** Each probe passes its own check, which in turn notices one wrong element. */
class ForkJoinProbesTest {
    @Test
    void mergesort() {
        Mergesort probe = new Mergesort();
        probe.size = 50_001;
        probe.prepare();
        int[] answer = probe.compute();
        probe.check(answer);
        answer[777]++;
        assertThrows(WrongAnswer.class, () -> probe.check(answer));
    }

    @Test
    void heat() {
        Heat probe = new Heat();
        probe.size = 37;
        probe.columns = 21;
        probe.steps = 10;
        probe.prepare();
        assertChecks(probe.compute(), probe::check);
    }

    @Test
    void transpose() {
        Transpose probe = new Transpose();
        probe.size = 53;
        probe.prepare();
        assertChecks(probe.compute(), probe::check);
    }

    private static void assertChecks(double[][] answer, Consumer<double[][]> check) {
        check.accept(answer);
        answer[20][7] += 0.001;
        assertThrows(WrongAnswer.class, () -> check.accept(answer));
    }
}
