// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.numagen.jmh.support.WrongAnswer;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;

/** A hash map whose rows are replaced at random, so that old data dies evenly all over the heap. */
final class RowMap implements Store {
    private static final int READS_PER_REPLACEMENT = 3;

    /** With its entry and key, and compressed references. */
    private static final int ROW_BYTES = 400;

    private final Map<Integer, Row> rows = new ConcurrentHashMap<>();
    private final int count;
    private final int replacements;

    private record Row(int id, String name, long[] values) {
        static Row of(int id) {
            long[] values = new long[32];
            values[0] = id;
            return new Row(id, "row-" + id, values);
        }
    }

    RowMap(int megabytes, int replacedBytes) {
        count = (int) (((long) megabytes << 20) / ROW_BYTES);
        replacements = Math.ceilDiv(replacedBytes, ROW_BYTES);
        for (int id = 0; id < count; id++) {
            rows.put(id, Row.of(id));
        }
    }

    @Override
    public String serve(RandomGenerator random) {
        StringBuilder response = new StringBuilder();
        for (int i = 0; i < replacements; i++) {
            for (int read = 0; read < READS_PER_REPLACEMENT; read++) {
                int id = random.nextInt(count);
                Row row = rows.get(id);
                WrongAnswer.unless(row.id == id && row.values[0] == id, "the map mixed up a row");
                response.append(row.name).append('\n');
            }
            int id = random.nextInt(count);
            rows.put(id, Row.of(id));
        }
        return response.toString();
    }
}
