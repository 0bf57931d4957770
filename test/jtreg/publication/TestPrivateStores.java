// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Stores into private objects publish nothing
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestPrivateStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestPrivateStores
 */

import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertNotEquals;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;

public class TestPrivateStores {
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

    private static Object neighbour;

    public static void main(String[] args) throws Throwable {
        Method method = Tier.method(TestPrivateStores.class, "store");
        for (Tier tier : Tier.values()) {
            tier.prepare(method, () -> store(new Holder(), Payload.create(0)));
            Heap.youngPause();

            // With public words on its card, only the barrier's exact test can tell it is private.
            neighbour = new Object();
            Holder holder = new Holder();
            Payload payload = Payload.create(1);
            long address = Heap.addressOf(payload);
            Counters start = Counters.read();
            store(holder, payload);
            assertLT(start.growthOf("published_objects"), (long) Payload.OBJECTS, "published");
            tier.assertRuns(method);

            Heap.minor();
            assertNotEquals(address, Heap.addressOf(payload), "a minor moves private objects");
            ((Payload) holder.field).verify(1);
            holder.typedArray[holder.index].verify(1);
        }
    }

    private static void store(Holder holder, Payload payload) {
        holder.field = payload;
        holder.volatileField = payload;
        holder.array[0] = payload;
        ELEMENT.compareAndSet(holder.array, 1, null, payload);
        ELEMENT.getAndSet(holder.array, 2, payload);
        System.arraycopy(holder.array, 0, holder.typedArray, holder.index, holder.index);
        synchronized (payload) {
            holder.array[3] = holder.array.clone();
        }
    }
}
