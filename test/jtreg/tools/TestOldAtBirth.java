// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A copy that a pause has made old before it is filled gets its cards dirtied
 * @run main/othervm/native -agentlib:Jvmti -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestOldAtBirth
 * @run main/othervm/native -agentlib:Jvmti -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never
 *      TestOldAtBirth
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import numagen.testlib.Heap;
import numagen.testlib.Jvmti;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.util.Arrays;
import java.util.function.UnaryOperator;

public class TestOldAtBirth {
    // Such an array fills its chunks. A pause would pack a more wasteful one among small objects.
    private static final int LARGE_LENGTH = 1023 * Heap.KB;
    private static final int INDEX = LARGE_LENGTH / 2;

    public static void main(String[] args) throws Throwable {
        for (Tier tier : Tier.values()) {
            check(tier, "duplicate", TestOldAtBirth::duplicate);
            check(tier, "copy", TestOldAtBirth::copy);
        }
    }

    private static Payload[] duplicate(Payload[] source) {
        return source.clone();
    }

    private static Payload[] copy(Payload[] source) {
        return Arrays.copyOf(source, source.length, Payload[].class);
    }

    private static void check(Tier tier, String name, UnaryOperator<Payload[]> copier)
            throws Throwable {
        System.out.println(tier + ": " + name);
        tier.prepare(Tier.method(TestOldAtBirth.class, name), () -> copier.apply(new Payload[100]));
        Payload[] source = new Payload[LARGE_LENGTH];

        sampleEveryAllocation();
        Jvmti.atNextSampleOf(Payload[].class, () -> tenureAllThenFill(source));
        Payload[] copy = copier.apply(source);
        Jvmti.stopSampling();
        assertTrue(Heap.isOld(copy), "the copy is old");
        assertFalse(Heap.isOld(source[INDEX]), "its element is young");

        // This pause moves the element, and finds the copy's slot only if its card is dirty.
        Heap.youngPause();
        assertSame(source[INDEX], copy[INDEX], "the element after a pause");
        copy[INDEX].verify(1);
    }

    // A new interval takes effect after the next sample.
    private static void sampleEveryAllocation() {
        long samples = Jvmti.allocationSamples();
        Jvmti.startSampling(0);
        while (Jvmti.allocationSamples() == samples) {
            Heap.churn(Heap.KB);
        }
    }

    private static void tenureAllThenFill(Payload[] source) {
        Heap.youngPause();
        Heap.youngPause();
        source[INDEX] = Payload.create(1);
    }
}
