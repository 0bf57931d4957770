// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Markings free dead old objects of any size and move the live ones among them, so that the
 *      heap can be filled again and again without a full pause
 * @run main/othervm -Xmx96m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=never TestEvacuation
 * @run main/othervm -Xmx96m -XX:NumaGenLocalHeaps=always -XX:NumaGenFakeNodes=2 -XX:ConcGCThreads=2
 *      -XX:+UseCompactObjectHeaders -XX:MaxGCPauseMillis=10 TestEvacuation
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGreaterThan;
import static jdk.test.lib.Asserts.assertLessThan;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Payload;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;

public class TestEvacuation {
    private static final int LIVE_BYTES = 32 * MB;
    private static final int CHUNK_BYTES = 256 * KB;

    /** Three arrays of this length are one word longer than a chunk. */
    private static final int THIRD_OF_CHUNK = (CHUNK_BYTES + 8) / 3 - 16;

    private static final Random RANDOM = new Random(1);
    private static final List<Entry> ENTRIES = new ArrayList<>();

    private static final class Entry {
        final int seed = RANDOM.nextInt(MB);
        final int hash = System.identityHashCode(this);
        final byte[] bytes;
        final Payload[] payloads = new Payload[seed % 256 == 0 ? 70 * KB : 1];
        Entry neighbour;

        Entry(int length) {
            bytes = new byte[length];
            bytes[length - 1] = (byte) seed;
        }

        /** Links it to old data elsewhere in the heap, and to young data. */
        void renew() {
            neighbour = ENTRIES.get(RANDOM.nextInt(ENTRIES.size()));
            payloads[payloads.length - 1] = Payload.create(seed);
        }

        void verify() {
            assertEquals((byte) seed, bytes[bytes.length - 1], "the last byte");
            assertEquals(neighbour.hash, System.identityHashCode(neighbour), "identity hash");
            payloads[payloads.length - 1].verify(seed);
        }
    }

    public static void main(String[] args) {
        try (Marking marking = new Marking()) {
            Counters start = Counters.read();
            fillAndThin(marking, () -> RANDOM.nextInt(KB, 16 * KB));
            fillAndThin(marking, () -> RANDOM.nextInt(KB, 600 * KB));
            // How many chunks are worth copying depends on the clock.
            assertGreaterThan(start.growthOf("old_evacuated_bytes"), (long) MB);
            assertEquals(0L, start.fullPausesSince(), "full pauses");

            ENTRIES.clear();
            marking.collect();
            assertLessThan(Heap.used(), 12L * MB, "heap in use once all are dead");
            killObjectsThatReachOneWordIntoAChunk(marking);
        }
    }

    private static void fillAndThin(Marking marking, IntSupplier lengths) {
        for (int round = 0; round < 3; round++) {
            int live = ENTRIES.stream().mapToInt(entry -> entry.bytes.length).sum();
            while (live < LIVE_BYTES) {
                ENTRIES.add(new Entry(lengths.getAsInt()));
                live += ENTRIES.getLast().bytes.length;
            }
            // The first pause of a marking tenures them.
            marking.start();
            marking.scrub();
            ENTRIES.removeIf(entry -> RANDOM.nextInt(4) != 0);
            ENTRIES.forEach(Entry::renew);

            marking.remark();
            ENTRIES.forEach(Entry::renew);
            Heap.youngPause();
            marking.scrub();
            Heap.youngPause();
            ENTRIES.forEach(Entry::renew);
            marking.evacuate();
            ENTRIES.forEach(Entry::verify);
        }
    }

    private static void killObjectsThatReachOneWordIntoAChunk(Marking marking) {
        List<byte[]> arrays = new ArrayList<>();
        for (int i = 0; i < LIVE_BYTES / THIRD_OF_CHUNK; i++) {
            arrays.add(new byte[THIRD_OF_CHUNK]);
            arrays.getLast()[0] = 1;
        }
        Heap.fullPause();
        assertTrue(
                arrays.removeIf(
                        array -> (Heap.addressOf(array) + 16 + array.length) % CHUNK_BYTES == 8));
        marking.collect();
        Heap.fullPause();
        arrays.forEach(array -> assertEquals((byte) 1, array[0], "the first byte"));
    }
}
