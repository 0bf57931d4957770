// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Every kind of VarHandle write publishes
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestVarHandleStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestVarHandleStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never TestVarHandleStores
 */

import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Route;
import numagen.testlib.Routes;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

public class TestVarHandleStores {
    private static final VarHandle FIELD =
            ConstantBootstraps.fieldVarHandle(
                    MethodHandles.lookup(), "field", VarHandle.class, Holder.class, Object.class);
    private static final VarHandle STATIC =
            ConstantBootstraps.staticFieldVarHandle(
                    MethodHandles.lookup(),
                    "staticField",
                    VarHandle.class,
                    Holder.class,
                    Object.class);
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

    public static void main(String[] args) throws Throwable {
        Routes.check(
                Route.intoField("set", (h, p) -> FIELD.set(h, p)),
                Route.intoField("setRelease", (h, p) -> FIELD.setRelease(h, p)),
                Route.intoField("setVolatile", (h, p) -> FIELD.setVolatile(h, p)),
                Route.intoField("compareAndSet", (h, p) -> FIELD.compareAndSet(h, h.field, p)),
                Route.intoField("weakCompareAndSet", TestVarHandleStores::weakCompareAndSet),
                Route.intoField("exchange", (h, p) -> FIELD.compareAndExchange(h, h.field, p)),
                Route.intoField("getAndSet", (h, p) -> FIELD.getAndSet(h, p)),
                Route.intoField("atomic, then plain", TestVarHandleStores::atomicThenPlain),
                Route.intoField("plain, then atomic", TestVarHandleStores::plainThenAtomic),
                Route.intoStatic("static getAndSet", (_, p) -> STATIC.getAndSet(p)),
                Route.intoArray("element set", (h, p) -> ELEMENT.set(h.array, h.index, p)),
                Route.intoArray(
                        "element compareAndSet",
                        (h, p) -> ELEMENT.compareAndSet(h.array, h.index, h.array[h.index], p)));
    }

    // In these two, C2 compresses the reference once for two kinds of store.
    private static void atomicThenPlain(Holder holder, Payload payload) {
        FIELD.getAndSet(holder, payload);
        holder.volatileField = payload;
    }

    private static void plainThenAtomic(Holder holder, Payload payload) {
        holder.volatileField = payload;
        FIELD.getAndSet(holder, payload);
    }

    private static void weakCompareAndSet(Holder holder, Payload payload) {
        while (!FIELD.weakCompareAndSetPlain(holder, holder.field, payload)) {
            Thread.onSpinWait();
        }
    }
}
