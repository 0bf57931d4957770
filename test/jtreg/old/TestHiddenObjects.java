// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A marking keeps an old object that the program takes from a weak reference after the
 *      markers have finished, wherever it is then put
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always TestHiddenObjects
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never -XX:MaxTenuringThreshold=0
 *      -XX:ConcGCThreads=3 -XX:NumaGenFakeNodes=2 TestHiddenObjects
 */

import static jdk.test.lib.Asserts.assertNull;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Payload;

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

public class TestHiddenObjects {
    private static final AtomicReference<Object> OLD_HOLDER = new AtomicReference<>();
    private static final Object[] OLD_ARRAY = new Object[100_000];
    private static Object staticField;
    private static WeakReference<Payload> source;

    /** Each hides its argument, and returns a way to get it back that leaves no other trace. */
    private static final Map<String, Function<Object, Supplier<Object>>> PLACES =
            Map.of(
                    "an old field",
                    TestHiddenObjects::inOldField,
                    "a long old array",
                    TestHiddenObjects::inOldArray,
                    "a static field",
                    TestHiddenObjects::inStaticField,
                    "a new object",
                    value -> () -> value,
                    "a new long array",
                    TestHiddenObjects::inNewArray,
                    "a new soft reference",
                    value -> new SoftReference<>(value)::get,
                    "a thread's frame",
                    value -> inFrame(Thread.ofPlatform(), value),
                    "a frozen frame",
                    value -> inFrame(Thread.ofVirtual(), value));

    public static void main(String[] args) {
        try (Marking marking = new Marking()) {
            PLACES.forEach((name, place) -> hide(marking, name, place, 0));
            PLACES.forEach((name, place) -> hide(marking, name, place, 2));

            markPastPayload(marking);
            marking.scrub();
            assertNull(source.get(), "a payload that was not hidden");
        }
    }

    private static void markPastPayload(Marking marking) {
        Payload[] keeper = {Payload.create(7)};
        source = new WeakReference<>(keeper[0]);
        staticField = keeper;
        Heap.fullPause();
        assertTrue(Heap.isOld(keeper[0]) && Heap.isOld(OLD_HOLDER));
        keeper[0] = null;
        marking.markAll();
    }

    private static void hide(
            Marking marking, String name, Function<Object, Supplier<Object>> place, int pauses) {
        markPastPayload(marking);
        Supplier<Object> hidden = place.apply(source.get());
        for (int i = 0; i < pauses; i++) {
            Heap.youngPause();
        }
        marking.scrub();
        marking.evacuate();
        Payload payload = (Payload) hidden.get();
        assertSame(payload, source.get(), "the payload in " + name);
        payload.verify(7);
    }

    private static Supplier<Object> inOldField(Object value) {
        OLD_HOLDER.set(value);
        return () -> OLD_HOLDER.getAndSet(null);
    }

    private static Supplier<Object> inOldArray(Object value) {
        System.arraycopy(new Object[] {value}, 0, OLD_ARRAY, OLD_ARRAY.length - 1, 1);
        return () -> OLD_ARRAY[OLD_ARRAY.length - 1];
    }

    private static Supplier<Object> inStaticField(Object value) {
        staticField = value;
        return () -> staticField;
    }

    private static Supplier<Object> inNewArray(Object value) {
        Object[] array = new Object[OLD_ARRAY.length];
        array[array.length - 1] = value;
        return () -> array[array.length - 1];
    }

    private static Supplier<Object> inFrame(Thread.Builder builder, Object value) {
        AtomicReference<Object> handOver = new AtomicReference<>(value);
        CountDownLatch release = new CountDownLatch(1);
        FutureTask<Object> task =
                new FutureTask<>(
                        () -> {
                            Object held = handOver.getAndSet(null);
                            release.await();
                            return held;
                        });
        Thread thread = builder.start(task);
        while (thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        return () -> {
            release.countDown();
            while (!task.isDone()) {
                Thread.onSpinWait();
            }
            return task.resultNow();
        };
    }
}
