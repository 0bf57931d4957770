// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Markings and evacuations learn of every kind of store of an old object in another
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenLocalHeaps=never -XX:-NumaGenVerify
 *      -XX:MaxGCPauseMillis=1 -XX:ParallelGCThreads=2 TestOldStores
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenLocalHeaps=always -XX:-NumaGenVerify
 *      -XX:-UseCompressedOops TestOldStores
 */

import numagen.testlib.Holder;
import numagen.testlib.OldRoutes;
import numagen.testlib.Payload;
import numagen.testlib.Route;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;

public class TestOldStores {
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

    /** A copy of it leaves the next pause all the cards that a tight goal allows. */
    private static final Object[] LONG_ARRAY = new Object[1 << 18];

    public static void main(String[] args) throws Throwable {
        OldRoutes.check(
                Route.intoField("field", (h, p) -> h.field = p),
                Route.intoArray("exchange", TestOldStores::exchange),
                Route.intoArray("the runtime", (h, p) -> Array.set(h.array, h.index, p)),
                Route.intoTypedArray("copy", TestOldStores::copy),
                Route.intoTypedArray("copy after a long one", TestOldStores::copyAfterLongCopy),
                Route.intoField("by a thread that then exits", TestOldStores::storeAndExit));
    }

    private static void exchange(Holder holder, Payload payload) {
        ELEMENT.compareAndSet(holder.array, holder.index, null, payload);
    }

    private static void copy(Holder holder, Payload payload) {
        Object[] source = new Payload[Holder.LENGTH];
        source[holder.index] = payload;
        System.arraycopy(source, 0, holder.typedArray, 0, holder.index + 1);
    }

    private static void copyAfterLongCopy(Holder holder, Payload payload) {
        System.arraycopy(LONG_ARRAY, 1, LONG_ARRAY, 0, LONG_ARRAY.length - 1);
        copy(holder, payload);
    }

    private static void storeAndExit(Holder holder, Payload payload) throws InterruptedException {
        Thread.ofPlatform().start(() -> holder.field = payload).join();
    }
}
