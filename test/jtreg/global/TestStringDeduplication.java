// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Equal strings come to share their bytes, however they have grown old
 * @modules java.base/java.lang:open java.base/jdk.internal.misc
 * @run main/othervm/native -Xmx128m -XX:+UseStringDeduplication -XX:NumaGenLocalHeaps=always
 *      TestStringDeduplication
 * @run main/othervm/native -Xmx128m -XX:+UseStringDeduplication -XX:MaxTenuringThreshold=0
 *      -XX:+UseCompactObjectHeaders TestStringDeduplication
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.internal.misc.Unsafe;

import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Callable;

public class TestStringDeduplication {
    private static final int DEFAULT_AGE_THRESHOLD = 3;
    private static final int PATIENCE_MILLIS = 60_000;
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final String[] COPIES = new String[1000];

    public static void main(String[] args) throws Exception {
        fill("aged");
        for (int i = 0; i < DEFAULT_AGE_THRESHOLD; i++) {
            Heap.youngPause();
        }
        awaitSharing("aged");

        fill("compacted");
        Heap.fullPause();
        awaitSharing("compacted");

        // As if they had been born old: they have their own bytes again, and were never offered.
        assertTrue(Heap.isOld(COPIES[0]), "the strings are old");
        for (String copy : COPIES) {
            valueField().set(copy, ((byte[]) valueField().get(copy)).clone());
            // The VM injects a string's flags right after this field.
            UNSAFE.putByte(
                    copy, UNSAFE.objectFieldOffset(String.class, "hashIsZero") + 1, (byte) 0);
        }
        try (Marking marking = new Marking()) {
            marking.collect();
        }
        awaitSharing("compacted");
        heldStringKeepsItsArray();
    }

    private static native void whileHeld(String string, Callable<?> action);

    @SuppressWarnings("restricted")
    private static void heldStringKeepsItsArray() throws Exception {
        System.loadLibrary("StringDeduplication");
        fill("\u0100");
        Heap.fullPause();
        awaitSharing("\u0100");

        String known = COPIES[0];
        String held = new String(known.toCharArray());
        Object value = valueField().get(held);
        whileHeld(
                held,
                () -> {
                    // The second batch is looked at only when the first has been dealt with.
                    for (int batch = 0; batch < 2; batch++) {
                        fill("later");
                        Heap.fullPause();
                        awaitSharing("later");
                    }
                    return null;
                });
        assertSame(
                value, valueField().get(held), "the array of a string that native code has held");
        assertEquals(known, held);
    }

    private static void fill(String text) {
        Arrays.setAll(COPIES, i -> new String((text + " text").toCharArray()));
    }

    private static Field valueField() throws NoSuchFieldException {
        Field field = String.class.getDeclaredField("value");
        field.setAccessible(true);
        return field;
    }

    private static void awaitSharing(String text) throws Exception {
        Map<Object, String> values = new IdentityHashMap<>();
        for (int waited = 0; values.size() != 1; waited += 10) {
            assertLT(waited, PATIENCE_MILLIS, values.size() + " arrays hold the " + text + " text");
            Thread.sleep(10);
            values.clear();
            Field value = valueField();
            for (String copy : COPIES) {
                assertEquals(text + " text", copy);
                values.put(value.get(copy), copy);
            }
        }
    }
}
