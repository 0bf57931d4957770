// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Direct buffers are freed in time, and plain weak references cleared in the end, although
 *      nothing escapes and no one may call System.gc()
 * @run main/othervm -Xmx64m -Xmn8m -XX:NumaGenLocalHeaps=always -XX:MaxDirectMemorySize=4m
 *      -XX:+DisableExplicitGC TestCleanersWithoutEscapes
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;

public class TestCleanersWithoutEscapes {
    private static final int PATIENCE_MB = KB;

    public static void main(String[] args) {
        // This throws OutOfMemoryError unless the dead buffers are freed every four edens.
        for (int i = 0; i < 128; i++) {
            ByteBuffer.allocateDirect(128 * KB);
            Heap.churn(MB);
        }

        Heap.fullPause();
        Reference<Object> weak = new WeakReference<>(new Object());
        for (int done = 0; !weak.refersTo(null); done++) {
            assertLT(done, PATIENCE_MB, "megabytes allocated without a reference being cleared");
            Heap.churn(MB);
        }
    }
}
