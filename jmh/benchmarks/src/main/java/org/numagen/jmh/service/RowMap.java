// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.h2.mvstore.MVStore;
import org.numagen.jmh.support.WrongAnswer;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;

/** A map whose rows are replaced at random, so that old data dies evenly all over the heap. */
final class RowMap implements Store {
    private static final int READS_PER_REPLACEMENT = 3;

    // With a row's key and its share of the map, and compressed references.
    private static final int HASHED_ROW_BYTES = 400;
    private static final int TREE_ROW_BYTES = 380;

    private final Map<Integer, Row> rows;
    private final int count;
    private final int replacements;

    static RowMap hashed(int megabytes, int replacedBytes) {
        return new RowMap(new ConcurrentHashMap<>(), HASHED_ROW_BYTES, megabytes, replacedBytes);
    }

    /** H2's B-tree, without a file. Each write also copies the pages from the root to its leaf. */
    static RowMap inMvStore(int megabytes, int replacedBytes) {
        return new RowMap(
                MVStore.open(null).openMap("rows"), TREE_ROW_BYTES, megabytes, replacedBytes);
    }

    RowMap(Map<Integer, Row> rows, int rowBytes, int megabytes, int replacedBytes) {
        this.rows = rows;
        count = (int) (((long) megabytes << 20) / rowBytes);
        replacements = Math.ceilDiv(replacedBytes, rowBytes);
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
                WrongAnswer.unless(row != null, "the store lost a row");
                row.render(id, response);
            }
            int id = random.nextInt(count);
            rows.put(id, Row.of(id));
        }
        return response.toString();
    }
}
