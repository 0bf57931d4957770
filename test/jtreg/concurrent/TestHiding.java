// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A concurrent cycle keeps objects that are moved from where it has yet to look to where it has been
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenStressInterval=64k -Xint TestHiding
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenStressInterval=64k -XX:TieredStopAtLevel=1
 *      -XX:NumaGenLocalHeaps=never TestHiding
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenStressInterval=64k -XX:-TieredCompilation -Xbatch
 *      TestHiding
 * @run main/othervm -Xms512m -Xmx512m -XX:NumaGenStressInterval=64k -XX:-TieredCompilation -Xbatch
 *      -XX:NumaGenLocalHeaps=never -XX:-UseCompressedOops TestHiding
 */

import static jdk.test.lib.Asserts.assertEquals;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

public class TestHiding {
    private static final int TREASURES = 2;
    private static final int CYCLES = 25;
    private static final int WARM_UP_MOVES = 20_000;

    /** Long enough that the marker takes milliseconds from one end to the other. */
    private static final int PATH_LENGTH = 100_000;

    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

    private interface Copy {
        void run(Object[] from, Object[] to, int index);
    }

    private static final List<Copy> COPIES =
            List.of(
                    (from, to, i) -> to[i] = from[i],
                    (from, to, i) -> ELEMENT.compareAndSet(to, i, null, from[i]),
                    (from, to, i) -> ELEMENT.getAndSet(to, i, from[i]),
                    (from, to, i) -> Array.set(to, i, from[i]),
                    (from, to, i) -> System.arraycopy(from, i, to, i, from.length - i));

    /** The first and last steps have hiding places, which the marker meets early and late. */
    private static final class Step {
        final Object[][] places;
        Step next;

        Step(Object[][] places, Step next) {
            this.places = places;
            this.next = next;
        }
    }

    private static Step path;
    private static volatile boolean done;

    public static void main(String[] args) throws Exception {
        for (Copy copy : COPIES) {
            Object[][] pair = {{"warm"}, {null}};
            for (int i = 0; i < WARM_UP_MOVES; i++) {
                move(copy, pair[i % 2], pair[1 - i % 2]);
            }
        }
        Object[][] old = places();
        Heap.fullPause();
        Counters start = Counters.read();

        // The last group is hidden in its thread's own frames and private objects.
        int groups = COPIES.size() + 1;
        path = new Step(places(), null);
        for (int i = 0; i < groups * TREASURES; i++) {
            path.places[i][0] = treasure(i);
        }
        for (int i = 0; i < PATH_LENGTH; i++) {
            path = new Step(null, path);
        }
        path = new Step(places(), path);

        List<Future<?>> hiders = new ArrayList<>();
        for (int group = 0; group < groups; group++) {
            int first = group * TREASURES;
            Copy copy = group < COPIES.size() ? COPIES.get(group) : null;
            hiders.add(Threads.start(() -> hide(copy, first, old)));
        }
        Cycles.await("concurrent_cycles", CYCLES);
        done = true;
        for (Future<?> hider : hiders) {
            hider.get();
        }

        Object[][] far = farPlaces();
        for (int i = 0; i < groups * TREASURES; i++) {
            byte[] treasure = (byte[]) far[i][0];
            assertEquals((byte) i, treasure[treasure.length - 1], "contents of a treasure");
        }
        assertEquals(0L, start.pausesSince(), "pauses, which would have made the treasures old");
    }

    private static Object[][] places() {
        return new Object[(COPIES.size() + 1) * TREASURES][1];
    }

    private static byte[] treasure(int number) {
        byte[] treasure = new byte[Cycles.LONE_BYTES];
        treasure[treasure.length - 1] = (byte) number;
        return treasure;
    }

    /** No frame may hold on to these, or the marker would start from there. */
    private static Object[][] farPlaces() {
        Step step = path;
        while (step.next != null) {
            step = step.next;
        }
        return step.places;
    }

    private static void move(Copy copy, Object[] from, Object[] to) {
        copy.run(from, to, 0);
        from[0] = null;
    }

    private static Void hide(Copy copy, int first, Object[][] old) {
        Object[][] own = new Object[first + TREASURES][1];
        for (int round = 0; !done; round++) {
            Object[][] near = copy == null ? own : round % 2 == 0 ? old : path.places;
            moveAll(copy == null ? COPIES.getFirst() : copy, first, near, true);
            moveAll(copy == null ? COPIES.getFirst() : copy, first, near, false);
        }
        return null;
    }

    private static void moveAll(Copy copy, int first, Object[][] near, boolean isFetching) {
        exchange(copy, first, near, isFetching);
        // The marker takes between 0.5 and 16 ms, depending on the build and the machine.
        LockSupport.parkNanos(500_000L << ThreadLocalRandom.current().nextInt(6));
    }

    private static void exchange(Copy copy, int first, Object[][] near, boolean isFetching) {
        Object[][] far = farPlaces();
        for (int i = first; i < first + TREASURES; i++) {
            move(copy, isFetching ? far[i] : near[i], isFetching ? near[i] : far[i]);
        }
    }
}
