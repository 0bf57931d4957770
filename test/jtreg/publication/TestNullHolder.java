// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A store into null throws before its barrier looks the field up in a table
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:+UseCompressedOops
 *      TestNullHolder
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:-UseCompressedOops
 *      TestNullHolder
 */

import static jdk.test.lib.Asserts.assertThrows;

import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.util.function.BiConsumer;

public class TestNullHolder {
    public static void main(String[] args) throws Throwable {
        for (Tier tier : Tier.values()) {
            check(tier, "setField", TestNullHolder::setField, new Holder());
            check(tier, "setElement", TestNullHolder::setElement, new Object[1]);
        }
    }

    private static void setField(Holder holder, Payload payload) {
        holder.field = payload;
    }

    private static void setElement(Object[] array, Payload payload) {
        array[0] = payload;
    }

    private static <T> void check(Tier tier, String name, BiConsumer<T, Payload> store, T holder)
            throws Throwable {
        Payload payload = Payload.create(0);
        tier.prepare(Tier.method(TestNullHolder.class, name), () -> store.accept(holder, payload));
        assertThrows(NullPointerException.class, () -> store.accept(null, payload));
    }
}
