// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** All threads look up one concurrent map with fresh keys, and replace a share of its values. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class SharedCache extends MeteredBenchmark {
    /** Entries. */
    @Param("1000000")
    public int size;

    @Param("10")
    public int writePercent;

    private final Map<String, Value> cache = new ConcurrentHashMap<>();

    private record Value(int id, long[] payload) {
        static Value of(int id) {
            long[] payload = new long[12];
            Arrays.fill(payload, id);
            return new Value(id, payload);
        }
    }

    @Setup
    public void fill() {
        for (int id = 0; id < size; id++) {
            cache.put(key(id), Value.of(id));
        }
    }

    @Benchmark
    public void run() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int id = random.nextInt(size);
        Value value =
                random.nextInt(100) < writePercent
                        ? cache.put(key(id), Value.of(id))
                        : cache.get(key(id));
        WrongAnswer.unless(
                value != null && value.id == id && value.payload[0] == id,
                "the cache lost or mixed up a value");
    }

    private static String key(int id) {
        return "item-" + id;
    }
}
