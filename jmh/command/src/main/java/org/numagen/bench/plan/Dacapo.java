// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import static java.util.Map.entry;

import org.numagen.bench.UserError;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What is known of the benchmarks in DaCapo 23.11-MR2-chopin. */
public final class Dacapo {
    /** As its authors measured them: G1, JDK 21, default size. */
    public static final SortedMap<String, Integer> MINIMUM_HEAP_MEGABYTES =
            Collections.unmodifiableSortedMap(
                    new TreeMap<>(
                            Map.ofEntries(
                                    entry("avrora", 5),
                                    entry("batik", 175),
                                    entry("biojava", 93),
                                    entry("cassandra", 174),
                                    entry("eclipse", 135),
                                    entry("fop", 13),
                                    entry("graphchi", 175),
                                    entry("h2", 681),
                                    entry("h2o", 72),
                                    entry("jme", 29),
                                    entry("jython", 25),
                                    entry("kafka", 201),
                                    entry("luindex", 29),
                                    entry("lusearch", 19),
                                    entry("pmd", 191),
                                    entry("spring", 55),
                                    entry("sunflow", 29),
                                    entry("tomcat", 21),
                                    entry("tradebeans", 135),
                                    entry("tradesoap", 91),
                                    entry("xalan", 13),
                                    entry("zxing", 183))));

    /** With the reason for each. */
    public static final Map<String, String> NOT_ON_JDK_25 =
            Map.of(
                    "cassandra", "needs the Security Manager, which JDK 25 no longer has",
                    "h2o", "refuses this version of Java",
                    "tradebeans", "refuses JDKs above 21",
                    "tradesoap", "refuses JDKs above 21");

    private Dacapo() {}

    public static List<Integer> heaps(String benchmark, List<Double> factors) {
        Integer minimum = MINIMUM_HEAP_MEGABYTES.get(benchmark);
        if (minimum == null) {
            throw new UserError(
                    "the minimum heap of %s is not known; give the heap sizes with --heaps",
                    benchmark);
        }
        return factors.stream().map(factor -> (int) Math.ceil(factor * minimum)).toList();
    }
}
