// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.WrongAnswer;

import java.util.LinkedHashMap;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A cache that evicts what was used longest ago, so that old data dies mostly in order of age. */
final class LruCache implements Store {
    private static final int SEGMENTS = 16;
    private static final int MIN_VALUE_BYTES = 100;
    private static final int MAX_VALUE_BYTES = 1900;
    private static final int MISSES_PER_HIT = 4;

    /** On average, with its entry and key, and compressed references. */
    private static final int ENTRY_BYTES = 1090;

    private final Segment[] segments = new Segment[SEGMENTS];
    private final int misses;

    private static final class Segment {
        private final LinkedHashMap<Long, byte[]> values = new LinkedHashMap<>(16, 0.75f, true);
        private final int capacity;
        private long nextKey;

        Segment(int capacity, RandomGenerator random) {
            this.capacity = capacity;
            for (int i = 0; i < capacity; i++) {
                load(random);
            }
        }

        synchronized int load(RandomGenerator random) {
            byte[] value = new byte[random.nextInt(MIN_VALUE_BYTES, MAX_VALUE_BYTES)];
            value[0] = (byte) nextKey;
            values.put(nextKey++, value);
            if (values.size() > capacity) {
                values.pollFirstEntry();
            }
            return value.length;
        }

        synchronized int readRecent(RandomGenerator random) {
            long key = nextKey - 1 - random.nextInt(capacity);
            byte[] value = values.get(key);
            WrongAnswer.unless(value == null || value[0] == (byte) key, "a value is mixed up");
            return value == null ? 0 : value.length;
        }
    }

    LruCache(int megabytes, int replacedBytes) {
        misses = Math.ceilDiv(replacedBytes, ENTRY_BYTES);
        SplittableRandom random = Noise.at(0, 0);
        int capacity = (int) (((long) megabytes << 20) / ENTRY_BYTES / SEGMENTS);
        for (int i = 0; i < SEGMENTS; i++) {
            segments[i] = new Segment(capacity, random);
        }
    }

    @Override
    public String serve(RandomGenerator random) {
        StringBuilder response = new StringBuilder();
        for (int i = 0; i < misses; i++) {
            Segment segment = segments[random.nextInt(SEGMENTS)];
            // Rendering the value makes the short-lived garbage of a real request.
            response.append("x".repeat(segment.load(random)));
            if (random.nextInt(MISSES_PER_HIT) == 0) {
                response.append("x".repeat(segment.readRecent(random)));
            }
        }
        return response.toString();
    }
}
