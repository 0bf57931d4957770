// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary While nothing escapes, every way to hear of a death works within about one eden of
 *      allocation. A program that uses none of them has no pause
 * @run main/othervm/native -Xms128m -Xmx128m -Xmn16m -XX:+DisableExplicitGC -agentlib:Jvmti
 *      TestTimelyReferences
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Jvmti;
import numagen.testlib.Threads;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

@SuppressWarnings("restricted")
public class TestTimelyReferences {
    private static final int EDEN = 16 * MB;
    private static final int ABOUT_ONE_EDEN = EDEN * 3 / 2;
    private static final long TAG = 14;

    private static final Cleaner CLEANER = Cleaner.create();
    private static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();
    private static volatile Object sink;

    /** Makes an object that is dead at once, and watches it. */
    private interface Watcher {
        Death watch() throws Exception;
    }

    private interface Death {
        boolean wasSeen() throws Exception;
    }

    private static final class Finalizable {
        private final CountDownLatch finalized;

        Finalizable(CountDownLatch finalized) {
            this.finalized = finalized;
        }

        @Override
        @SuppressWarnings("removal")
        protected void finalize() {
            finalized.countDown();
        }
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("TimelyReferences");
        referencesAmongEscapes();
        check("a queue", TestTimelyReferences::withQueue);
        check("another thread's queue", () -> Threads.inAnotherThread(() -> withQueue()));
        check("a cleaner", TestTimelyReferences::withCleaner);
        check("a cleaner after older ones were closed", TestTimelyReferences::afterClosing);
        check("finalization", TestTimelyReferences::withFinalizer);
        check("a weak global reference", TestTimelyReferences::withWeakGlobal);
        check("a tag", TestTimelyReferences::withTag);
        check("a referent that outlives a pause", TestTimelyReferences::outlivingPause);
        noWatchers();
        oneLastingWatcher();
    }

    private static void referencesAmongEscapes() {
        Counters start = Counters.read();
        List<Reference<Object>> references = new ArrayList<>();
        for (int done = 0; done < 4 * EDEN; done += 4 * KB) {
            sink = new byte[1];
            if (done % (256 * KB) == 0) {
                references.add(new PhantomReference<>(new Object(), QUEUE));
            }
            Heap.churn(4 * KB);
        }
        Heap.churn(ABOUT_ONE_EDEN);
        assertEquals(0L, references.stream().filter(each -> !each.refersTo(null)).count(), "kept");
        assertEquals(0L, start.fullPausesSince(), "full pauses");
    }

    /** The first round links call sites, which registers references of the JDK's own. */
    private static void check(String kind, Watcher watcher) throws Exception {
        for (int round = 0; round < 2; round++) {
            Heap.fullPause();
            Counters start = Counters.read();
            Death death = watcher.watch();
            Heap.churn(ABOUT_ONE_EDEN);
            assertTrue(death.wasSeen(), "death seen through " + kind);
            assertTrue(start.growthOf("died_locally_bytes") > EDEN / 2, "garbage died locally");
        }
    }

    private static Death withQueue() {
        Reference<Object> reference = new WeakReference<>(new Object(), new ReferenceQueue<>());
        return () -> reference.refersTo(null);
    }

    private static Death withCleaner() {
        CountDownLatch cleaned = new CountDownLatch(1);
        CLEANER.register(new Object(), cleaned::countDown);
        return () -> cleaned.await(1, TimeUnit.MINUTES);
    }

    private static Death afterClosing() throws Exception {
        Cleaner.Cleanable older = CLEANER.register(CLEANER, () -> {});
        Heap.fullPause();
        Threads.inAnotherThread(Executors.callable(older::clean));
        Heap.churn(EDEN / 4);
        return withCleaner();
    }

    private static Death withFinalizer() {
        CountDownLatch finalized = new CountDownLatch(1);
        new Finalizable(finalized);
        return () -> finalized.await(1, TimeUnit.MINUTES);
    }

    private static Death withWeakGlobal() {
        long handle = newWeakGlobal(new Object());
        return () -> isCleared(handle);
    }

    private static Death withTag() {
        Jvmti.setTag(new Object(), TAG);
        return () -> Jvmti.objectsWithTag(TAG).length == 0;
    }

    private static Death outlivingPause() {
        Object referent = new Object();
        Reference<Object> reference = new PhantomReference<>(referent, QUEUE);
        Heap.youngPause();
        Reference.reachabilityFence(referent);
        return () -> reference.refersTo(null);
    }

    /**
     * No one waits for a closed file, or for the method types that the JDK interns with a queue.
     */
    private static void noWatchers() throws IOException {
        Heap.fullPause();
        Counters start = Counters.read();
        for (int edens = 0; edens < 8; edens++) {
            sink = new WeakReference<>(String.valueOf(edens).intern());
            new FileInputStream("/dev/null").close();
            sink = MethodType.genericMethodType(100 + edens);
            Heap.churn(EDEN);
        }
        assertEquals(0L, start.pausesSince(), "pauses");
    }

    /** It brings one pause, and a second since it outlives the first. */
    private static void oneLastingWatcher() {
        Heap.fullPause();
        Counters start = Counters.read();
        Object referent = new Object();
        sink = new PhantomReference<>(referent, QUEUE);
        Heap.churn(8 * EDEN);
        assertEquals(2L, start.pausesSince(), "pauses");
        Reference.reachabilityFence(referent);
    }

    private static native long newWeakGlobal(Object object);

    private static native boolean isCleared(long handle);
}
