// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.numagen.jmh.support.WrongAnswer;

/** A value of the keyed stores: 350 bytes in four objects, with compressed references. */
record Row(int id, String name, long[] values) {
    static Row of(int id) {
        long[] values = new long[32];
        values[0] = id;
        return new Row(id, "row-" + id, values);
    }

    /** Checks that this is the row that was asked for, and adds it to the response. */
    void render(int key, StringBuilder response) {
        WrongAnswer.unless(id == key && values[0] == key, "the store mixed up a row");
        response.append(name).append('\n');
    }
}
