// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

import java.util.concurrent.TimeUnit;

/** The cost of publishing a fresh list: the difference between the two methods. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Publication extends MeteredBenchmark {
    /** Objects that one publication reaches. */
    @Param({"1", "3", "16", "256"})
    public int size;

    /** A public field that only one thread writes to. */
    @State(Scope.Thread)
    public static class Mailbox {
        Link list;
    }

    @Benchmark
    public Object keep() {
        return Link.chain(size);
    }

    @Benchmark
    public void publish(Mailbox mailbox) {
        mailbox.list = Link.chain(size);
    }
}
