// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A marking clears and enqueues old references, also on cards that are dirty all the time
 * @run main/othervm -Xmx64m -XX:SoftRefLRUPolicyMSPerMB=0 TestOldReferences true
 * @run main/othervm -Xmx64m -XX:+ParallelRefProcEnabled -XX:ParallelGCThreads=4
 *      -XX:ConcGCThreads=2 TestOldReferences false
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertNull;
import static jdk.test.lib.Asserts.assertSame;

import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Payload;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

public class TestOldReferences {
    private static final CompletableFuture<Payload> REVIVED = new CompletableFuture<>();
    private static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();
    private static final List<Object> KEPT = new ArrayList<>();
    private static final Payload STRONG = Payload.create(1);

    private static Busy busy;
    private static WeakReference<Payload> toStrong;
    private static SoftReference<Object> soft;
    private static PhantomReference<Object> phantom;

    private static final class Busy extends WeakReference<Object> {
        private Object field;

        Busy(Object referent) {
            super(referent);
        }
    }

    private static final class Finalizable {
        private final Payload payload = Payload.create(2);

        @Override
        @SuppressWarnings("removal")
        protected void finalize() {
            REVIVED.complete(payload);
        }
    }

    private static <T> T kept(T object) {
        KEPT.add(object);
        return object;
    }

    public static void main(String[] args) throws Exception {
        try (Marking marking = new Marking()) {
            busy = new Busy(kept(Payload.create(3)));
            toStrong = new WeakReference<>(STRONG);
            soft = new SoftReference<>(kept(Payload.create(4)));
            phantom = new PhantomReference<>(kept(Payload.create(5)), QUEUE);
            kept(new Finalizable());
            Heap.fullPause();
            KEPT.clear();
            // A soft reference's age is counted up to the last pause.
            Thread.sleep(10);
            Heap.youngPause();

            marking.markAll();
            for (int i = 0; i < 3; i++) {
                busy.field = new Object();
                Heap.youngPause();
            }
            marking.scrub();
            marking.evacuate();
        }
        assertNull(busy.get(), "a weak referent");
        assertSame(STRONG, toStrong.get(), "a strongly held referent");
        assertEquals(Boolean.parseBoolean(args[0]), soft.get() == null, "the soft one is cleared");
        assertSame(phantom, QUEUE.remove());
        REVIVED.get().verify(2);
    }
}
