// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.numagen.jmh.support.WrongAnswer;

import java.util.List;
import java.util.Random;

class QuicksortTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "513, 1", "20000, 10", "20000, 1000000"})
    void agreesWithTheLibrarySort(int length, int distinctValues) {
        List<Integer> values = new Random(1).ints(length, 0, distinctValues).boxed().toList();
        assertEquals(
                values.stream().sorted().toList(),
                Quicksort.sort(Rope.tabulate(length, values::get)).toList());
    }

    @Test
    void checkAcceptsOnlyTheSortedInput() {
        Quicksort kernel = new Quicksort();
        kernel.size = 3000;
        kernel.prepare();
        Rope<Integer> sorted = kernel.compute();
        kernel.check(sorted);
        assertThrows(WrongAnswer.class, () -> kernel.check(sorted.map(value -> value / 2)));
    }
}
