// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

import org.numagen.jmh.support.WrongAnswer;

import java.util.random.RandomGenerator;

/** A full Caffeine cache. Four in five writes replace a row, and the others cause an eviction. */
final class CaffeineCache implements Store {
    private static final int READS_PER_WRITE = 3;

    /** With its node, entry and key, and compressed references. */
    private static final int ROW_BYTES = 450;

    private final Cache<Integer, Row> rows;
    private final int capacity;
    private final int keys;
    private final int writes;

    CaffeineCache(int megabytes, int replacedBytes) {
        capacity = (int) (((long) megabytes << 20) / ROW_BYTES);
        keys = capacity + capacity / 4;
        writes = Math.ceilDiv(replacedBytes, ROW_BYTES);
        // The serving threads evict, since a pool would take the core that is meant to be spare.
        rows = Caffeine.newBuilder().maximumSize(capacity).executor(Runnable::run).build();
        for (int id = 0; id < capacity; id++) {
            rows.put(id, Row.of(id));
        }
    }

    @Override
    public String serve(RandomGenerator random) {
        StringBuilder response = new StringBuilder();
        for (int i = 0; i < writes; i++) {
            for (int read = 0; read < READS_PER_WRITE; read++) {
                int id = random.nextInt(keys);
                Row row = rows.getIfPresent(id);
                if (row != null) {
                    row.render(id, response);
                }
            }
            int id = random.nextInt(keys);
            rows.put(id, Row.of(id));
        }
        // A miss is no mistake, so losses show only in the size.
        WrongAnswer.unless(rows.estimatedSize() > capacity / 2, "the cache lost its rows");
        return response.toString();
    }
}
