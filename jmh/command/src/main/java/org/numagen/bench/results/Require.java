// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks on what a results file holds. */
final class Require {
    private Require() {}

    static void present(Object value, String name) {
        that(value != null, "\"" + name + "\" is missing");
    }

    static void notEmpty(List<?> values, String name) {
        that(values != null && !values.isEmpty(), "\"" + name + "\" is missing or empty");
    }

    static void positive(Number value, String name) {
        that(
                value != null && value.doubleValue() > 0,
                "\"" + name + "\" must be a positive number");
    }

    /** Returns them in order of their keys. */
    static Map<String, Double> measurements(Map<String, Double> metrics) {
        metrics.forEach(
                (key, value) ->
                        that(
                                Double.isFinite(value) && value >= 0,
                                "\"" + key + "\" cannot be " + value));
        return new TreeMap<>(metrics);
    }

    static void that(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
