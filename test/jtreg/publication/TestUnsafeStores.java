// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Every kind of Unsafe write publishes, also when the compiler knows nothing about its base
 * @modules java.base/jdk.internal.misc
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestUnsafeStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestUnsafeStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never TestUnsafeStores
 */

import jdk.internal.misc.Unsafe;

import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Route;
import numagen.testlib.Routes;

public class TestUnsafeStores {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long FIELD = UNSAFE.objectFieldOffset(Holder.class, "field");

    // Read from these, a base has no known type and may be null, and an offset is not constant.
    private static Object opaqueBase;
    private static long opaqueOffset = FIELD;

    public static void main(String[] args) throws Throwable {
        Routes.check(
                Route.intoField("put", (h, p) -> UNSAFE.putReference(h, FIELD, p)),
                Route.intoField("volatile put", (h, p) -> UNSAFE.putReferenceVolatile(h, FIELD, p)),
                Route.intoField(
                        "compareAndSet",
                        (h, p) -> UNSAFE.compareAndSetReference(h, FIELD, h.field, p)),
                Route.intoField("weakCompareAndSet", TestUnsafeStores::weakCompareAndSet),
                Route.intoField(
                        "compareAndExchange",
                        (h, p) -> UNSAFE.compareAndExchangeReference(h, FIELD, h.field, p)),
                Route.intoField("getAndSet", (h, p) -> UNSAFE.getAndSetReference(h, FIELD, p)),
                Route.intoArray("element", (h, p) -> UNSAFE.putReference(h.array, offset(h), p)),
                Route.intoField(
                        "opaque put", (h, p) -> UNSAFE.putReference(opaque(h), opaqueOffset, p)),
                Route.intoField(
                        "opaque getAndSet",
                        (h, p) -> UNSAFE.getAndSetReference(opaque(h), opaqueOffset, p)));
    }

    private static void weakCompareAndSet(Holder holder, Payload payload) {
        while (!UNSAFE.weakCompareAndSetReference(holder, FIELD, holder.field, payload)) {
            Thread.onSpinWait();
        }
    }

    private static long offset(Holder holder) {
        return Unsafe.ARRAY_OBJECT_BASE_OFFSET
                + (long) holder.index * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
    }

    private static Object opaque(Holder holder) {
        opaqueBase = holder;
        UNSAFE.fullFence();
        return opaqueBase;
    }
}
