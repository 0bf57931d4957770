// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGTE;

/** The evidence that objects were private and have been published. */
public final class Publication {
    private Publication() {}

    /** Only private objects are counted when published, and a pause publishes without counting. */
    public static void assertHappenedSince(Counters start, int objects) {
        assertEquals(0L, start.pausesSince(), "pauses while objects were to stay private");
        assertGTE(start.growthOf("published_objects"), (long) objects, "objects published");
    }

    /** Runs both kinds of local collection, which must leave a public object where it is. */
    public static void assertStaysInPlace(Object object) {
        Counters start = Counters.read();
        long address = Heap.addressOf(object);
        Heap.minor();
        Heap.major();
        assertEquals(0L, start.pausesSince(), "pauses during local collections");
        assertEquals(address, Heap.addressOf(object), "address after local collections");
    }
}
