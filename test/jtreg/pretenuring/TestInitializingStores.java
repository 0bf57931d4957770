// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Each way in which C2 fills a new object has its barrier if the object is born old
 * @run main/othervm -Xbatch -Xmx128m -XX:+NumaGenStressBirthplaces -XX:NumaGenLocalHeaps=always
 *      TestInitializingStores
 * @run main/othervm -Xbatch -Xmx128m -XX:+NumaGenStressBirthplaces -XX:NumaGenLocalHeaps=never
 *      -XX:-UseCompressedOops TestInitializingStores
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;

import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.Function;

public class TestInitializingStores {
    private static final int PATIENCE = 1_000_000;
    private static final long SEED = 7;

    private static Object kept;

    private record Box(Object value) implements Cloneable {
        Object copy() {
            try {
                return clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        check("construct", TestInitializingStores::construct);
        check("fillArray", TestInitializingStores::fillArray);
        check("cloneArray", TestInitializingStores::cloneArray);
        check("copyOf", TestInitializingStores::copyOf);
        check("copyIntoNew", TestInitializingStores::copyIntoNew);
        check("copyFewIntoNew", TestInitializingStores::copyFewIntoNew);

        Box box = new Box(null);
        Tier.C2.prepare(Tier.method(Box.class, "copy"), box::copy);
        for (int i = 0; i < PATIENCE / 10; i++) {
            assertFalse(Heap.isOld(box.copy()), "a clone, which has no barriers, is born old");
        }
    }

    private static void check(String name, Function<Object[], Object> way) throws Throwable {
        Object[] warmUp = sourceOf(name);
        Tier.C2.prepare(Tier.method(TestInitializingStores.class, name), () -> way.apply(warmUp));
        checkYoungValue(way);
        checkUnmarkedValue(way);
    }

    /** Only the new object leads to the value, which is private if the thread has a local heap. */
    private static void checkYoungValue(Function<Object[], Object> way) {
        Heap.youngPause();
        for (int i = 0; kept == null || !Heap.isOld(kept); i++) {
            assertLT(i, PATIENCE, "objects that were born young");
            kept = null;
            Object holder = way.apply(sourceOf(Payload.create(SEED)));
            kept = Heap.isOld(holder) ? holder : null;
        }
        Heap.churn(4 * Heap.MB);
        Heap.youngPause();
        verifyKept();
    }

    private static void checkUnmarkedValue(Function<Object[], Object> way) {
        try (Marking marking = new Marking()) {
            kept = Payload.create(SEED);
            WeakReference<Object> value = new WeakReference<>(kept);
            Heap.fullPause();
            kept = null;
            marking.markAll();
            kept = bornOld(way, sourceOf(value.get()));
            marking.scrub();
            marking.evacuate();
        }
        verifyKept();
    }

    private static Object bornOld(Function<Object[], Object> way, Object[] source) {
        for (int i = 0; i < PATIENCE; i++) {
            Object holder = way.apply(source);
            if (Heap.isOld(holder)) {
                return holder;
            }
        }
        throw new AssertionError("no object is born old");
    }

    private static void verifyKept() {
        ((Payload) (kept instanceof Box box ? box.value() : ((Object[]) kept)[0])).verify(SEED);
        kept = null;
    }

    private static Object[] sourceOf(Object value) {
        Object[] source = new Object[40];
        source[0] = value;
        return source;
    }

    private static Object construct(Object[] source) {
        Object value = source[0];
        return new Box(value);
    }

    private static Object fillArray(Object[] source) {
        Object value = source[0];
        return new Object[] {value, null, value};
    }

    private static Object cloneArray(Object[] source) {
        return source.clone();
    }

    private static Object copyOf(Object[] source) {
        return Arrays.copyOf(source, source.length + 3, Object[].class);
    }

    private static Object copyIntoNew(Object[] source) {
        Object[] copy = new Object[source.length];
        System.arraycopy(source, 0, copy, 0, source.length);
        return copy;
    }

    private static Object copyFewIntoNew(Object[] source) {
        Object[] copy = new Object[2];
        System.arraycopy(source, 0, copy, 0, 2);
        return copy;
    }
}
