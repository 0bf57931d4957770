// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A linked list of four million cells survives every collection, and publication in
 *      one step
 * @run main/othervm/timeout=300 -Xmx256m TestLongList grown
 * @run main/othervm/timeout=300 -Xms256m -Xmx256m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenLocalHeapSize=200m -XX:NumaGenMaxLocalHeapSize=200m TestLongList whole
 */

import static jdk.test.lib.Asserts.assertEquals;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Publication;
import numagen.testlib.Threads;

public class TestLongList {
    private static final int CELLS = 4_000_000;

    /** Takes 16 bytes, so that the whole list fits into one nursery. */
    private record Cell(Cell next) {}

    private static Cell shared;

    public static void main(String[] args) throws Exception {
        Heap.youngPause();
        Cell list = null;
        for (int i = 0; i < CELLS; i++) {
            list = new Cell(list);
        }

        Counters start = Counters.read();
        shared = list;
        if (args[0].equals("whole")) {
            Publication.assertHappenedSince(start, CELLS);
        }

        Heap.youngPause();
        Heap.fullPause();
        assertEquals(CELLS, Threads.inAnotherThread(() -> length(shared)), "cells");
    }

    private static int length(Cell list) {
        int length = 0;
        for (Cell cell = list; cell != null; cell = cell.next()) {
            length++;
        }
        return length;
    }
}
