// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Interning publishes a string, and another thread finds that very string
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestInterning
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestInterning
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertSame;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Publication;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.reflect.Method;

public class TestInterning {
    public static void main(String[] args) throws Throwable {
        Method method = Tier.method(TestInterning.class, "intern");
        for (Tier tier : Tier.values()) {
            tier.prepare(method, () -> intern("warm-up"));
            Heap.youngPause();

            String text = textFor(tier);
            Counters start = Counters.read();
            assertSame(text, intern(text), "the first string of its kind");
            Publication.assertHappenedSince(start, 2); // The string and its bytes.
            Publication.assertStaysInPlace(text);

            assertSame(text, Threads.inAnotherThread(() -> textFor(tier).intern()));
            assertEquals(textFor(tier), text);
            tier.assertRuns(method);
        }
    }

    private static String textFor(Tier tier) {
        return "interned in ".concat(tier.name());
    }

    private static String intern(String text) {
        return text.intern();
    }
}
