// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class RopeTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 511, 512, 513, 1024, 5000})
    void agreesWithStreams(int length) {
        List<Integer> list = IntStream.range(0, length).boxed().toList();
        Rope<Integer> rope = Rope.tabulate(length, i -> i);
        assertEquals(list, rope.toList());
        assertEquals(list, IntStream.range(0, length).mapToObj(rope::get).toList());
        assertEquals(list.stream().map(i -> 2 * i).toList(), rope.map(3, i -> 2 * i).toList());
        assertEquals(
                list.stream().filter(i -> i % 7 == 0).toList(),
                rope.filter(i -> i % 7 == 0).toList());
        assertEquals(
                Stream.concat(list.stream(), list.stream()).toList(), rope.concat(rope).toList());
    }

    @Test
    void reducesInOrder() {
        String expected =
                IntStream.range(0, 2000).mapToObj(String::valueOf).collect(Collectors.joining());
        assertEquals(expected, Rope.tabulate(2000, String::valueOf).reduce("", String::concat));
    }
}
