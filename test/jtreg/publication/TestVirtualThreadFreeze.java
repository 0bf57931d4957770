// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A virtual thread publishes its frames when it parks, and resumes on another carrier
 * @modules java.base/java.lang:open java.base/jdk.internal.vm:open
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops TestVirtualThreadFreeze
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops TestVirtualThreadFreeze
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.lib.thread.VThreadScheduler;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Publication;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;

public class TestVirtualThreadFreeze {
    /** The test is the scheduler: whoever runs a task from this queue is the carrier. */
    private static final Queue<Runnable> TASKS = new ConcurrentLinkedQueue<>();

    private static final ThreadFactory FACTORY = VThreadScheduler.virtualThreadFactory(TASKS::add);
    private static final int PARKS = 4;

    public static void main(String[] args) throws Throwable {
        for (Tier tier : Tier.values()) {
            check(tier, "park", TestVirtualThreadFreeze::park);
            check(tier, "parkLocked", TestVirtualThreadFreeze::parkLocked);
        }
    }

    private static void park(long seed) {
        Payload payload = Payload.create(seed);
        LockSupport.park();
        payload.verify(seed);
    }

    private static void parkLocked(long seed) {
        Payload payload = Payload.create(seed);
        synchronized (payload) {
            LockSupport.park();
            assertTrue(Thread.holdsLock(payload), "the lock came along");
            payload.verify(seed);
        }
    }

    private static void check(Tier tier, String name, LongConsumer body) throws Throwable {
        System.out.println(tier + ": " + name);
        Method method = Tier.method(TestVirtualThreadFreeze.class, name);
        // The warm-up also compiles the other frames, which opens the fast path of freezing.
        tier.prepare(method, () -> runUnchecked(body));
        Heap.youngPause();

        FutureTask<Void> result = new FutureTask<>(() -> parkRepeatedly(body), null);
        Thread thread = FACTORY.newThread(result);
        thread.start();
        Set<Object> chunks = new HashSet<>();
        for (int park = 0; park < PARKS; park++) {
            chunks.add(runUntilParked(thread));
        }
        assertLT(
                chunks.size(),
                PARKS,
                "chunks used: the first is fresh, and some freeze reuses one");

        Threads.inAnotherThread(Executors.callable(() -> resume(thread)));
        result.get();
        tier.assertRuns(method);
    }

    private static void parkRepeatedly(LongConsumer body) {
        for (int seed = 0; seed < PARKS; seed++) {
            body.accept(seed);
        }
    }

    private static void runUnchecked(LongConsumer body) {
        Thread thread = FACTORY.newThread(new FutureTask<>(() -> parkRepeatedly(body), null));
        thread.start();
        while (thread.isAlive()) {
            resume(thread);
        }
    }

    /** Returns the stack chunk that holds the thread's frames. */
    private static Object runUntilParked(Thread thread) throws ReflectiveOperationException {
        Counters start = Counters.read();
        resume(thread);
        assertEquals(Thread.State.WAITING, thread.getState());
        Publication.assertHappenedSince(start, Payload.OBJECTS);

        Object continuation = read("java.lang.VirtualThread", "cont", thread);
        Object chunk = read("jdk.internal.vm.Continuation", "tail", continuation);
        Publication.assertStaysInPlace(chunk);
        return chunk;
    }

    private static void resume(Thread thread) {
        if (TASKS.isEmpty()) {
            LockSupport.unpark(thread);
        }
        TASKS.remove().run();
    }

    private static Object read(String type, String name, Object object)
            throws ReflectiveOperationException {
        Field field = Class.forName(type).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(object);
    }
}
