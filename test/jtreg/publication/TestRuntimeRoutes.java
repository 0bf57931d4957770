// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Objects that threads, monitors, references and exceptions take hold of are published
 * @modules java.base/java.lang:open
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestRuntimeRoutes
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestRuntimeRoutes
 */

import numagen.testlib.Holder;
import numagen.testlib.Payload;
import numagen.testlib.Route;
import numagen.testlib.Routes;
import numagen.testlib.Tier;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;

public class TestRuntimeRoutes {
    private static final ThreadLocal<Payload> LOCAL = new ThreadLocal<>();
    private static final ThreadLocal<Payload> INHERITED = new InheritableThreadLocal<>();
    private static final ScopedValue<Payload> SCOPED = ScopedValue.newInstance();
    private static final MethodHandle SET_SCOPED_VALUE_CACHE = scopedValueCacheSetter();
    private static final int SCOPED_VALUE_CACHE_LENGTH = 32;

    @SuppressWarnings("serial")
    private static final class Parcel extends Exception {
        final Payload payload;

        Parcel(Payload payload) {
            this.payload = payload;
        }
    }

    public static void main(String[] args) throws Throwable {
        Routes.check(
                Route.intoField("thread start", TestRuntimeRoutes::startThread),
                Route.intoVmState("ThreadLocal", (_, p) -> LOCAL.set(p)),
                new Route(
                        "inherited ThreadLocal", (_, p) -> INHERITED.set(p), _ -> INHERITED.get()),
                Route.intoVmState(
                        "ScopedValue", (_, p) -> ScopedValue.where(SCOPED, p).run(SCOPED::get)),
                Route.intoVmState("ScopedValue's cache", TestRuntimeRoutes::setScopedValueCache),
                Route.intoVmState("monitor inflation", TestRuntimeRoutes::inflateMonitor),
                new Route(
                        "referent",
                        (h, p) -> h.field = new WeakReference<>(p),
                        h -> ((Reference<?>) h.field).get()),
                new Route(
                        "exception",
                        TestRuntimeRoutes::throwAndStore,
                        h -> ((Parcel) h.field).payload));
    }

    private static void startThread(Holder holder, Payload payload) throws InterruptedException {
        Thread thread = new Thread(() -> holder.field = payload);
        thread.start();
        thread.join();
    }

    // C2 has an intrinsic for this store, whose destination is outside the heap.
    private static void setScopedValueCache(Holder holder, Payload payload) throws Throwable {
        Object[] cache = new Object[SCOPED_VALUE_CACHE_LENGTH];
        cache[1] = payload;
        SET_SCOPED_VALUE_CACHE.invokeExact(cache);
    }

    // Waiting inflates the monitor, even if an interrupt ends the wait at once.
    private static void inflateMonitor(Holder holder, Payload payload) {
        Thread.currentThread().interrupt();
        synchronized (payload) {
            try {
                payload.wait();
            } catch (InterruptedException expected) {
                return;
            }
        }
        throw new AssertionError("the wait should have been interrupted");
    }

    private static void throwAndStore(Holder holder, Payload payload) {
        try {
            throw new Parcel(payload);
        } catch (Parcel parcel) {
            holder.field = parcel;
        }
    }

    private static MethodHandle scopedValueCacheSetter() {
        Method setter = Tier.method(Thread.class, "setScopedValueCache");
        setter.setAccessible(true);
        try {
            return MethodHandles.lookup().unreflect(setter);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
