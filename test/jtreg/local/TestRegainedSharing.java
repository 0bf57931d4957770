// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A pause gives no thread an object that anything else leads to
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      TestRegainedSharing
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -XX:ParallelGCThreads=8 -XX:-UseCompressedOops TestRegainedSharing
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertSame;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;

public class TestRegainedSharing {
    private static final class Box {
        Payload payload = Payload.create(0);
    }

    /** Hides a box, and returns the way to get at it again. */
    private interface Route {
        Callable<Object> hide(Box box) throws Exception;
    }

    private static Box field;

    public static void main(String[] args) throws Exception {
        List<Route> routes =
                List.of(
                        TestRegainedSharing::inStaticField,
                        box -> new WeakReference<>(box)::get,
                        box -> new SoftReference<>(box)::get,
                        TestRegainedSharing::inLargeArray,
                        TestRegainedSharing::behindLongList,
                        TestRegainedSharing::inAnotherStack,
                        TestRegainedSharing::withMonitor);
        for (Runnable pause : List.<Runnable>of(Heap::youngPause, Heap::fullPause)) {
            for (Route route : routes) {
                check(route, pause);
            }
        }
        checkThatARegainedObjectKeepsItsClass();
    }

    /** The verifier also runs after the pause, and finds a reference to what has been moved. */
    private static void check(Route route, Runnable pause) throws Exception {
        Heap.churn(4 * MB);
        Object[] own = {new Box()};
        Callable<Object> finder = route.hide((Box) own[0]);
        Counters start = Counters.read();
        pause.run();
        assertGT(start.growthOf("regained_bytes"), 0L, "bytes regained");

        ((Box) own[0]).payload = Payload.create(1);
        Heap.minor();
        Heap.major();
        Box found = (Box) finder.call();
        assertSame(own[0], found, "the box");
        found.payload.verify(1);
    }

    private static Callable<Object> inStaticField(Box box) {
        field = box;
        return () -> field;
    }

    private static Callable<Object> inLargeArray(Box box) {
        Object[] array = new Object[100 * KB];
        array[0] = box;
        return () -> array[0];
    }

    /** The list is more than a thread can take, so its end stays public. */
    private static Callable<Object> behindLongList(Box box) {
        Object list = box;
        for (int i = 0; i < 10 * KB; i++) {
            list = new Object[] {list};
        }
        Object head = list;
        return () -> {
            Object next = head;
            while (next instanceof Object[] link) {
                next = link[0];
            }
            return next;
        };
    }

    private static Callable<Object> inAnotherStack(Box box) throws Exception {
        AtomicReference<Box> passage = new AtomicReference<>(box);
        CyclicBarrier both = new CyclicBarrier(2);
        Future<Object> other =
                Threads.start(
                        () -> {
                            Heap.churn(4 * MB);
                            Object[] own = {passage.getAndSet(null)};
                            both.await();
                            both.await();
                            return own[0];
                        });
        both.await();
        return () -> {
            both.await();
            return other.get();
        };
    }

    /** Waiting inflates the monitor, which then has a weak handle. */
    private static Callable<Object> withMonitor(Box box) throws InterruptedException {
        synchronized (box) {
            box.wait(1);
        }
        return () -> box;
    }

    public static class Unloadable {
        public Object slot;
    }

    private static void checkThatARegainedObjectKeepsItsClass() throws Exception {
        Heap.churn(4 * MB);
        Object object = newUnloadable();
        WeakReference<Class<?>> type = new WeakReference<>(object.getClass());
        Heap.fullPause();
        assertFalse(type.refersTo(null), "the class is gone");
        Reference.reachabilityFence(object);
    }

    private static Object newUnloadable() throws Exception {
        String name = Unloadable.class.getName() + ".class";
        try (var file = Unloadable.class.getResourceAsStream(name)) {
            return MethodHandles.lookup()
                    .defineHiddenClass(file.readAllBytes(), true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance();
        }
    }
}
