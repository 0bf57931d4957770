// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Pauses clear and enqueue references to dead objects, even if both were private
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestReferences
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops -XX:ParallelGCThreads=1 TestReferences
 */

import static jdk.test.lib.Asserts.assertNull;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

public class TestReferences {
    private static final int COUNT = 200;
    private static final BlockingQueue<Payload> RESURRECTED = new LinkedBlockingQueue<>();

    private static final class Finalizable {
        private final Payload payload = Payload.create(1);

        @Override
        @SuppressWarnings({"removal", "checkstyle:NoFinalizer"})
        protected void finalize() {
            RESURRECTED.add(payload);
        }
    }

    public static void main(String[] args) throws Exception {
        for (Runnable pause : List.<Runnable>of(Heap::youngPause, System::gc)) {
            checkWeakAndPhantom(pause);
            checkFinalizer(pause);
            checkSoft(pause);
        }
    }

    private static void checkWeakAndPhantom(Runnable pause) throws InterruptedException {
        Heap.fullPause();
        ReferenceQueue<Payload> queue = new ReferenceQueue<>();
        Payload live = Payload.create(0);
        Reference<Payload> toLive = new WeakReference<>(live, queue);
        List<Reference<Payload>> toDead = new ArrayList<>();
        for (int seed = 0; seed < COUNT; seed++) {
            toDead.add(new WeakReference<>(Payload.create(seed), queue));
            toDead.add(new PhantomReference<>(Payload.create(seed), queue));
        }
        Heap.minor();
        toDead.getFirst().get().verify(0); // Referents are strong to a local collection.

        pause.run();
        while (!toDead.isEmpty()) {
            Reference<? extends Payload> reference = queue.remove();
            assertTrue(reference.refersTo(null), "an enqueued reference is clear");
            assertTrue(toDead.remove(reference), "only references to the dead are enqueued");
        }
        assertSame(live, toLive.get());
    }

    private static void checkFinalizer(Runnable pause) throws InterruptedException {
        Heap.fullPause();
        Reference<Finalizable> weak = new WeakReference<>(new Finalizable());
        Heap.minor();
        pause.run();
        assertNull(weak.get(), "a weak reference to a finalizable object");
        RESURRECTED.take().verify(1);
    }

    private static void checkSoft(Runnable pause) {
        Reference<Payload> soft = new SoftReference<>(Payload.create(2));
        pause.run();
        soft.get().verify(2);
        Heap.fullPause(); // WhiteBox asks for soft references to be cleared.
        assertNull(soft.get(), "a soft reference");
    }
}
