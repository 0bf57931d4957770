// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Arrays that leave their last chunk mostly empty can still fill the heap, survive
 *      every kind of pause once packed, and are reclaimed
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never TestPackedArrays
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenFakeNodes=2
 *      -XX:+UseCompactObjectHeaders TestPackedArrays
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

public class TestPackedArrays {
    private static final long LIVE_BYTES = Runtime.getRuntime().maxMemory() / 4 * 3;
    private static final int ROUNDS = 4;

    private static final Random RANDOM = new Random(1);
    private static final List<Entry> ENTRIES = new ArrayList<>();

    /** Some have a large array of references too, which is never packed. */
    private record Entry(int seed, int[] numbers, int hash, Payload[] payloads) {
        static Entry create(int bytes) {
            int seed = RANDOM.nextInt(MB);
            int[] numbers = new int[bytes / Integer.BYTES];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = seed + i;
            }
            Payload[] payloads = new Payload[seed % 64 == 0 ? 60 * KB : 1];
            payloads[payloads.length - 1] = Payload.create(seed);
            return new Entry(seed, numbers, System.identityHashCode(numbers), payloads);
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
        fillAndThin(() -> 128 * KB);
        fillAndThin(() -> 256 * KB);
        fillAndThin(() -> 512 * KB);
        fillAndThin(() -> RANDOM.nextInt(128 * KB, 400 * KB));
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
            Heap.churn(8 * MB);
            Heap.youngPause();
            ENTRIES.forEach(Entry::verify);
        }
        ENTRIES.clear();
        Heap.fullPause();
        assertLessThan(Heap.used(), 8L * MB, "heap in use once the arrays are dead");
    }
}
