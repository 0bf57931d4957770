// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Pauses over a shared live set of a given size. */
public class GlobalCollection extends MeteredBenchmark {
    private static final int LIST_LENGTH = 40;
    private static final int REPLACED_LISTS = 1000;

    /** Live megabytes. */
    @Param({"32", "320"})
    public int size;

    private Link[] lists;

    @Setup
    public void fill() {
        lists = new Link[(int) (((long) size << 20) / (LIST_LENGTH * Link.BYTES))];
        Arrays.setAll(lists, _ -> Link.chain(LIST_LENGTH));
    }

    /** Replaces lists at random, so that young pauses have survivors to copy and cards to scan. */
    @Benchmark
    public void young() {
        for (int i = 0; i < REPLACED_LISTS; i++) {
            lists[ThreadLocalRandom.current().nextInt(lists.length)] = Link.chain(LIST_LENGTH);
        }
    }

    @Benchmark
    public void full() {
        System.gc();
    }

    @TearDown
    public void check() {
        for (Link list : lists) {
            Link.checkChain(list, LIST_LENGTH);
        }
    }
}
