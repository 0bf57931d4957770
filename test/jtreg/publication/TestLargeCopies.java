// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Compiled code copies an array that is born public only once, and publishes its elements
 * @run main/othervm -Xms128m -Xmx128m -XX:MaxGCPauseMillis=200 -Xbatch -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=2m TestLargeCopies
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import com.sun.management.ThreadMXBean;

import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.UnaryOperator;

public class TestLargeCopies {
    private static final int PUBLIC_LENGTH = 512 * KB;
    private static final long PUBLIC_BYTES = (long) PUBLIC_LENGTH * Integer.BYTES;
    private static final ThreadMXBean THREADS =
            ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private static int grownLength;

    public static void main(String[] args) throws Throwable {
        check("grow", TestLargeCopies::grow, 100);
        check("growRange", TestLargeCopies::growRange, 100);
        check("duplicate", TestLargeCopies::duplicate, PUBLIC_LENGTH);
    }

    private static Object[] grow(Object[] source) {
        return Arrays.copyOf(source, grownLength);
    }

    private static Object[] growRange(Object[] source) {
        return Arrays.copyOfRange(source, 0, grownLength);
    }

    private static Object[] duplicate(Object[] source) {
        return source.clone();
    }

    /** A short source is private, and so are its elements. */
    private static void check(String name, UnaryOperator<Object[]> copier, int sourceLength)
            throws Throwable {
        grownLength = 200;
        Tier.C2.prepare(
                Tier.method(TestLargeCopies.class, name), () -> copier.apply(new Object[100]));
        grownLength = PUBLIC_LENGTH;

        Heap.youngPause();
        Object[] source = new Object[sourceLength];
        Heap.minor();
        source[7] = Payload.create(7);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        Object[] copy = copier.apply(source);
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        assertLT(bytes, PUBLIC_BYTES * 3 / 2, "bytes allocated by " + name);

        source[7] = null;
        Heap.minor();
        Heap.major();
        Threads.inAnotherThread(() -> (Payload) copy[7]).verify(7);
    }
}
