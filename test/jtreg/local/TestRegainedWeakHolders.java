// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary No kind of pause gives a thread an object that the VM refers to from any other place
 * @modules java.base/jdk.internal.misc java.base/jdk.internal.vm
 * @run main/othervm/native -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -Xbatch -agentlib:Jvmti -XX:NumaGenLocalHeapSize=2m -XX:NumaGenMaxLocalHeapSize=2m
 *      -XX:GuaranteedAsyncDeflationInterval=0 TestRegainedWeakHolders
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertNotEquals;
import static jdk.test.lib.Asserts.assertThrows;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Payload;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;

public class TestRegainedWeakHolders {
    private static final int PLACES = WeakHolders.PLACES.size();

    /** A box for each place, and then the control, which is in none. */
    private static final int BOXES = PLACES + 1;

    private static final int MAX_MIXED_PAUSES = 64;

    private static WeakHolders.Box[] tenuring;
    private static Object[] ballast;

    public static void main(String[] args) throws Throwable {
        try (Marking marking = new Marking()) {
            check("young", newBoxes(), Heap::youngPause);
            check("full", newBoxes(), Heap::fullPause);
            check("concurrent start", newBoxes(), marking::start);
            check("young during marking", newBoxes(), Heap::youngPause);
            marking.markAll();
            check("remark", newBoxes(), marking::remark);
            check("young during scrubbing", newBoxes(), Heap::youngPause);
            marking.scrub();

            marking.start();
            check("full during marking", newBoxes(), Heap::fullPause);
            marking.scrub();

            checkMixed(marking);
            checkLastResort();
        }
    }

    private static WeakHolders.Box[] newBoxes() {
        return Stream.generate(WeakHolders.Box::new).limit(BOXES).toArray(WeakHolders.Box[]::new);
    }

    private static void check(String kind, WeakHolders.Box[] boxes, Runnable pause)
            throws Throwable {
        check(
                kind,
                boxes,
                _ -> {
                    Counters start = Counters.read();
                    pause.run();
                    assertEquals(1L, start.pausesSince(), "pauses");
                },
                true);
    }

    /** Local collections move the boxes that have become private, and no others. */
    private static void check(
            String kind,
            WeakHolders.Box[] boxes,
            Consumer<WeakHolders.Box[]> pause,
            boolean givesBack)
            throws Throwable {
        System.out.println("Pause: " + kind);
        WeakHolders.Check[] checks = new WeakHolders.Check[PLACES];
        for (int i = 0; i < PLACES; i++) {
            checks[i] = WeakHolders.PLACES.get(i).holding().hold(boxes[i]);
        }
        Heap.churn(4 * MB);
        pause.accept(boxes);

        Counters start = Counters.read();
        long[] before = addressesOf(boxes);
        for (int i = 0; i < BOXES; i++) {
            boxes[i].content = Payload.create(i);
        }
        Heap.minor();
        Heap.major();
        long[] after = addressesOf(boxes);
        assertEquals(0L, start.pausesSince(), "pauses during local collections");

        assertEquals(givesBack, before[PLACES] != after[PLACES], "the control was given back");
        for (int i = 0; i < PLACES; i++) {
            String place = WeakHolders.PLACES.get(i).name();
            assertEquals(before[i], after[i], "the address of the box in " + place);
            checks[i].run(boxes[i]);
            ((Payload) boxes[i].content).verify(i);
        }
    }

    /** Only a pause that evacuates old boxes can give them back. */
    private static void checkMixed(Marking marking) throws Throwable {
        makeSparseOldBoxes();
        marking.markAll();
        marking.remark();
        marking.scrub();
        WeakHolders.Box[] boxes = tenuring.clone();
        Arrays.fill(tenuring, null);
        check("mixed", boxes, TestRegainedWeakHolders::evacuate, true);
    }

    /** Compaction keeps the order, so the first ballast parts the boxes from the dense data. */
    private static void makeSparseOldBoxes() {
        Object[] below = newBallast();
        ballast = below;
        Heap.fullPause();
        tenuring = newBoxes();
        ballast = new Object[] {below, newBallast()};
        Heap.fullPause();
        ballast = null;
    }

    private static Object[] newBallast() {
        return Stream.generate(() -> new byte[KB]).limit(MB / KB).toArray();
    }

    private static void evacuate(WeakHolders.Box[] boxes) {
        long[] before = addressesOf(boxes);
        for (int i = 0; i < MAX_MIXED_PAUSES; i++) {
            Counters start = Counters.read();
            Heap.youngPause();
            if (start.growthOf("old_evacuated_bytes") == 0) {
                break;
            }
            Heap.churn(4 * MB);
        }
        long[] after = addressesOf(boxes);
        for (int i = 0; i < BOXES; i++) {
            assertNotEquals(before[i], after[i], "the address of old box " + i);
        }
    }

    /** A young and an ordinary full pause come first. The last resort gives nothing back. */
    private static void checkLastResort() throws Throwable {
        check(
                "last resort",
                newBoxes(),
                _ -> {
                    Counters start = Counters.read();
                    int length = (int) Runtime.getRuntime().maxMemory();
                    assertThrows(OutOfMemoryError.class, () -> ballast = new Object[length]);
                    assertGT(start.fullPausesSince(), 1L, "full pauses");
                },
                false);
    }

    private static long[] addressesOf(WeakHolders.Box[] boxes) {
        return Arrays.stream(boxes).mapToLong(Heap::addressOf).toArray();
    }
}
