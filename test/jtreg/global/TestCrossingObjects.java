// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Objects that lie across the ends of chunks survive every kind of pause, keep their
 *      young referents, and are reclaimed
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never TestCrossingObjects
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenFakeNodes=2
 *      -XX:+UseCompactObjectHeaders TestCrossingObjects
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLessThan;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;

public class TestCrossingObjects {
    private static final long LIVE_BYTES = Runtime.getRuntime().maxMemory() / 4 * 3;
    private static final int ROUNDS = 4;

    private static final Random RANDOM = new Random(1);
    private static final List<Entry> ENTRIES = new ArrayList<>();

    /** Some have a large array of references too, whose last element is kept young. */
    private record Entry(int seed, int[] numbers, int hash, Payload[] payloads) {
        static Entry create(int bytes) {
            int seed = RANDOM.nextInt(MB);
            int[] numbers = new int[bytes / Integer.BYTES];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = seed + i;
            }
            Payload[] payloads = new Payload[seed % 32 == 0 ? 60 * KB : 1];
            return new Entry(seed, numbers, System.identityHashCode(numbers), payloads).renew();
        }

        Entry renew() {
            payloads[payloads.length - 1] = Payload.create(seed);
            return this;
        }

        long bytes() {
            return (long) numbers.length * Integer.BYTES;
        }

        void verify() {
            for (int i = 0; i < numbers.length; i++) {
                if (numbers[i] != seed + i) {
                    throw new AssertionError("element " + i + " of array " + seed);
                }
            }
            assertEquals(hash, System.identityHashCode(numbers), "identity hash");
            payloads[payloads.length - 1].verify(seed);
        }
    }

    public static void main(String[] args) {
        fillAndThin(() -> 86 * KB);
        fillAndThin(() -> 256 * KB);
        fillAndThin(() -> RANDOM.nextInt(KB, 600 * KB));
    }

    private static void fillAndThin(IntSupplier sizes) {
        for (int round = 0; round < ROUNDS; round++) {
            long live = ENTRIES.stream().mapToLong(Entry::bytes).sum();
            while (live < LIVE_BYTES) {
                ENTRIES.add(Entry.create(sizes.getAsInt()));
                live += ENTRIES.getLast().bytes();
            }
            ENTRIES.forEach(Entry::verify);

            ENTRIES.removeIf(entry -> RANDOM.nextBoolean());
            Heap.fullPause();
            ENTRIES.forEach(Entry::renew);
            Heap.churn(8 * MB);
            Heap.youngPause();
            ENTRIES.forEach(Entry::verify);
        }
        ENTRIES.clear();
        Heap.fullPause();
        assertLessThan(Heap.used(), 8L * MB, "heap in use once the arrays are dead");
    }
}
