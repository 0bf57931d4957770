// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * A long task that keeps its latest buffers in a small holder, and shares nothing. A field would
 * make the holder public, so it stays in a frame of a thread that makes buffers on request.
 */
public class Ring extends MeteredBenchmark {
    /**
     * If true, every form renews its holder, so that a VM can be the yardstick for another. The
     * holder is of the same kind, or the comparison would include what a map costs over an array.
     */
    public static final String RENEW = "numagen.ring.renew";

    private static final int BUFFER_BYTES = 2000;
    private static final int SLOTS = 8;
    private static final int BUFFERS_PER_RENEWAL = 1024;
    private static final int BATCHES_BEFORE_PAUSE = 10;

    /** All but the last keep one holder for the whole run. */
    public enum Form {
        ARRAY,
        FULL_PAUSE,
        YOUNG_PAUSE,
        HASH_MAP,
        ARRAY_DEQUE,
        RENEWED
    }

    private interface Holder {
        /** Returns the oldest buffer if that had to make room, otherwise null. */
        byte[] add(int slot, byte[] buffer);
    }

    @Param public Form form;

    /** Buffers per operation. */
    @Param("100000")
    public int size;

    private final Semaphore requested = new Semaphore(0);
    private final Semaphore finished = new Semaphore(0);
    private boolean renews;
    private CompletableFuture<Void> task;
    private volatile boolean stopped;
    private volatile byte[] publicGarbage;

    @Setup
    public void start() {
        renews = form == Form.RENEWED || Boolean.getBoolean(RENEW);
        task = CompletableFuture.runAsync(this::serve, Thread.ofPlatform().daemon()::start);
        task.whenComplete((_, _) -> finished.release());
        // The pause is to meet a task that is well under way.
        for (int i = 0; i < BATCHES_BEFORE_PAUSE; i++) {
            run();
        }
        if (form == Form.FULL_PAUSE) {
            System.gc();
        } else if (form == Form.YOUNG_PAUSE) {
            for (long before = pauses(); pauses() == before; ) {
                publicGarbage = new byte[16 * BUFFER_BYTES];
            }
        }
    }

    private static long pauses() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    @Benchmark
    public void run() {
        requested.release();
        finished.acquireUninterruptibly();
        task.getNow(null); // Throws if the task has failed.
    }

    private void serve() {
        Holder holder = newHolder();
        for (long made = 0; awaitRequest(); made += size) {
            holder = fill(holder, made);
            finished.release();
        }
    }

    private boolean awaitRequest() {
        requested.acquireUninterruptibly();
        return !stopped;
    }

    /** Returns the holder to go on with. */
    private Holder fill(Holder holder, long first) {
        for (long number = first; number < first + size; number++) {
            if (number % BUFFERS_PER_RENEWAL == 0 && renews) {
                holder = newHolder();
            }
            byte[] buffer = new byte[BUFFER_BYTES];
            buffer[0] = (byte) number;
            byte[] oldest = holder.add((int) (number % SLOTS), buffer);
            if (oldest != null) {
                WrongAnswer.unlessEqual((byte) (number - SLOTS), oldest[0], "a buffer's mark");
            }
        }
        return holder;
    }

    private Holder newHolder() {
        if (form == Form.HASH_MAP) {
            Map<Integer, byte[]> map = new HashMap<>();
            return map::put;
        }
        if (form == Form.ARRAY_DEQUE) {
            Deque<byte[]> deque = new ArrayDeque<>();
            return (_, buffer) -> {
                deque.addLast(buffer);
                return deque.size() > SLOTS ? deque.removeFirst() : null;
            };
        }
        byte[][] array = new byte[SLOTS][];
        return (slot, buffer) -> {
            byte[] oldest = array[slot];
            array[slot] = buffer;
            return oldest;
        };
    }

    @TearDown
    public void stop() {
        stopped = true;
        requested.release();
        task.join();
    }
}
