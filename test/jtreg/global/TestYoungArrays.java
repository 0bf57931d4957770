// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Any young pause frees a large array of primitives, however long it has lived, and small
 *      objects do not break up the room for the next
 * @run main/othervm -Xms128m -Xmx128m -XX:MaxTenuringThreshold=1 -XX:-NumaGenVerify TestYoungArrays
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

public class TestYoungArrays {
    private static final Object[] OLD = new Object[64 * KB];
    private static final List<byte[]> SMALL = new ArrayList<>();

    private static Object garbage;

    public static void main(String[] args) {
        Heap.fullPause();
        Counters start = Counters.read();

        // No marking can start by itself.
        try (Marking marking = new Marking()) {
            replace(40, MB / 2 + 1, 2 * MB, 1000);
            replace(4, 8 * MB, 16 * MB, 100);
            popularArrayBecomesOld();
            oldReferenceIsCleared(marking);
        }
        assertEquals(0L, start.fullPausesSince(), "full pauses");
    }

    private static void replace(int count, int minBytes, int maxBytes, int rounds) {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < rounds; round++) {
            int slot = random.nextInt(count);
            if (OLD[slot] instanceof byte[] array) {
                assertEquals((byte) slot, array[array.length - 1], "the last byte");
            }
            OLD[slot] = null;
            byte[] array = new byte[random.nextInt(minBytes, maxBytes)];
            array[array.length - 1] = (byte) slot;
            OLD[slot] = array;
            for (int i = 0; i < array.length / (4 * KB); i++) {
                garbage = new byte[4 * KB];
            }
            SMALL.add(new byte[array.length / 256]);
        }
        Arrays.fill(OLD, null);
    }

    /** Young pauses do not clear it, so its referent has to become old. */
    private static void oldReferenceIsCleared(Marking marking) {
        marking.start();
        OLD[0] = new byte[MB];
        WeakReference<Object> reference = new WeakReference<>(OLD[0]);
        for (int i = 0; i < 5; i++) {
            Heap.youngPause();
        }
        assertTrue(Heap.isOld(reference) && Heap.isOld(OLD[0]), "both are old");
        marking.scrub();
        OLD[0] = null;
        marking.collect();
        assertTrue(reference.refersTo(null), "cleared");
    }

    /** Each pause would have to read all the cards that refer to it. */
    private static void popularArrayBecomesOld() {
        byte[] popular = new byte[8 * MB - KB];
        Arrays.fill(OLD, popular);
        OLD[0] = new byte[popular.length];
        for (int i = 0; i < 3; i++) {
            Heap.youngPause();
        }
        assertTrue(Heap.isOld(popular), "the popular array is old");
        assertFalse(Heap.isOld(OLD[0]), "the other one is old");
    }
}
