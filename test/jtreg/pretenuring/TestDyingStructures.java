// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A site stops being pretenured when its structures die at once, even if they are so
 *      large that their dead old parts keep the samples alive
 * @run main/othervm -Xms256m -Xmx256m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=never
 *      -XX:MaxGCPauseMillis=200 TestDyingStructures
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;

public class TestDyingStructures {
    private static final int LIST_BYTES = 2 * MB;
    private static final int LINK_BYTES = 32;
    private static final int PATIENCE_LISTS = 2000;
    private static final Link[] KEPT = new Link[40];

    private record Link(Link next, long first, long second) {}

    public static void main(String[] args) {
        Counters start = Counters.read();
        buildUntilMostAreBorn(true);
        buildUntilMostAreBorn(false);
        assertEquals(0L, start.fullPausesSince(), "full pauses");
    }

    /** Lists are kept while they are to be born old, and dropped otherwise. */
    private static void buildUntilMostAreBorn(boolean old) {
        for (int lists = 0, inARow = 0; inARow < (old ? 3 : 100); lists++) {
            assertLT(lists, PATIENCE_LISTS, "lists before they are born old: " + old);
            Link list = build();
            if (old) {
                KEPT[lists % KEPT.length] = list;
            }
            inARow = Heap.isOld(list) == old ? inARow + 1 : 0;
        }
    }

    private static Link build() {
        Link list = null;
        for (int bytes = 0; bytes < LIST_BYTES; bytes += LINK_BYTES) {
            list = new Link(list, bytes, bytes);
        }
        return list;
    }
}
