// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Allocates short lists, and stores a given share of them, at random, into a public table. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class EscapeRate extends MeteredBenchmark {
    private static final int LIST_LENGTH = 3;
    private static final int SLOTS = 4096;

    @Param({"0", "1", "3", "10", "30", "60", "100"})
    public int percent;

    /** One table per thread, so that the sweep measures no contention. */
    @State(Scope.Thread)
    public static class Table {
        final Link[] slots = new Link[SLOTS];
        int next;

        @TearDown
        public void check() {
            Stream.of(slots)
                    .filter(Objects::nonNull)
                    .forEach(list -> Link.checkChain(list, LIST_LENGTH));
        }
    }

    @Benchmark
    public Object run(Table table) {
        Link list = Link.chain(LIST_LENGTH);
        if (ThreadLocalRandom.current().nextInt(100) < percent) {
            table.slots[table.next++ & (SLOTS - 1)] = list;
        }
        return list;
    }
}
