// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A constant of compiled code is public, but may be young, so its store dirties a card
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:MaxTenuringThreshold=15
 *      TestConstantStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never -XX:MaxTenuringThreshold=15
 *      TestConstantStores
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import numagen.testlib.Heap;
import numagen.testlib.Holder;
import numagen.testlib.Tier;

public class TestConstantStores {
    /** Is initialised at its first use, after the full pause. */
    private static final class Young {
        static final Object CONSTANT = new Object();
    }

    public static void main(String[] args) throws Throwable {
        Holder holder = new Holder();
        Heap.fullPause();
        for (Tier tier : Tier.values()) {
            tier.prepare(Tier.method(TestConstantStores.class, "store"), () -> store(new Holder()));
            holder.field = null;
            Heap.youngPause();
            assertTrue(Heap.isOld(holder), "the holder is old");
            assertFalse(Heap.isOld(Young.CONSTANT), "the constant is young");

            store(holder);
            Heap.youngPause();
            assertSame(Young.CONSTANT, holder.field, "the field after a pause, in " + tier);
        }
    }

    private static void store(Holder holder) {
        holder.field = Young.CONSTANT;
    }
}
