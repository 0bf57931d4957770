// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;

class LoadSearchTest {
    private static List<Double> offered(DoublePredicate carries) {
        List<Double> loads = new ArrayList<>();
        LoadSearch.run(1000, load -> loads.add(load) && carries.test(load));
        return loads;
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 199, 200, 333, 790, 999, 1000})
    void findsTheHighestLoadWithinFivePercent(int capacity) {
        List<Double> loads = offered(load -> load <= capacity);
        double highest =
                loads.stream().filter(load -> load <= capacity).max(Double::compare).orElseThrow();
        assertTrue(highest >= 0.95 * capacity && loads.size() <= 9, loads.toString());
    }

    @Test
    void oneHiccupDoesNotEndTheRise() {
        assertEquals(List.of(200.0, 400.0, 600.0, 800.0, 1000.0), offered(load -> load != 400));
    }

    @Test
    void givesUpOnACollectorThatCarriesNothing() {
        assertEquals(List.of(200.0, 400.0, 100.0, 50.0), offered(_ -> false));
    }
}
