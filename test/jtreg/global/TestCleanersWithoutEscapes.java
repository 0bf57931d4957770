// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Weak references, cleaners and direct buffers are serviced although nothing escapes
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:MaxDirectMemorySize=8m
 *      TestCleanersWithoutEscapes
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;

public class TestCleanersWithoutEscapes {
    private static final int PATIENCE_MB = 64 * KB;

    public static void main(String[] args) throws Exception {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        Reference<Object> weak = new WeakReference<>(new Object());
        for (int done = 0; !weak.refersTo(null); done++) {
            assertLT(done, PATIENCE_MB, "megabytes allocated without a reference being cleared");
            Heap.churn(MB);
        }
        cleaned.await();

        // This throws OutOfMemoryError unless the dead buffers are freed.
        for (int i = 0; i < 32; i++) {
            ByteBuffer.allocateDirect(MB);
        }
    }
}
