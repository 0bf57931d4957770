// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.numagen.jmh.support.WrongAnswer;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

class StoreTest {
    @ParameterizedTest
    @EnumSource(RequestService.Data.class)
    void servesWhileItsDataIsReplaced(RequestService.Data data) {
        Store store = data.fill(1, 16384);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 300; i++) {
            assertFalse(store.serve(random).isEmpty());
        }
    }

    @Test
    void aRowThatIsMixedUpOrLostIsAWrongAnswer() {
        Map<Integer, Row> rows = new HashMap<>();
        Store store = new RowMap(rows, 400, 1, 400);
        rows.replaceAll((id, _) -> Row.of(id + 1));
        assertThrows(WrongAnswer.class, () -> store.serve(new SplittableRandom(1)));
        rows.clear();
        assertThrows(WrongAnswer.class, () -> store.serve(new SplittableRandom(1)));
    }
}
