// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test id=follow
 * @summary A table moves to the node of the thread that reads it
 * @run main/othervm -Xmx128m -XX:ConcGCThreads=1 -XX:NumaGenFakeNodes=2 -XX:+NumaGenVerify
 *      TestMigration follow
 */

/*
 * @test id=off
 * @summary Where migration is off, nothing is sampled or moved
 * @run main/othervm -Xmx128m -XX:ConcGCThreads=1 -XX:NumaGenFakeNodes=2 -XX:-NumaGenMigration
 *      TestMigration off
 * @run main/othervm -Xmx128m -XX:ConcGCThreads=1 -XX:NumaGenFakeNodes=1 TestMigration off
 * @run main/othervm -Xmx128m -XX:ConcGCThreads=1 -XX:NumaGenFakeNodes=2
 *      -XX:NumaGenPlacement=interleave TestMigration off
 * @run main/othervm -Xmx128m -XX:ConcGCThreads=0 -XX:NumaGenFakeNodes=2 TestMigration off
 */

/*
 * @test id=stress
 * @summary Small objects and large arrays that are being written survive constant migration
 * @run main/othervm -Xmx192m -XX:ConcGCThreads=1 -XX:NumaGenFakeNodes=2 -XX:+NumaGenVerify
 *      -XX:+NumaGenStressMigration TestMigration stress
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGreaterThan;
import static jdk.test.lib.Asserts.assertLessThan;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.Heap;
import numagen.testlib.Jcmd;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.regex.Pattern;

public class TestMigration {
    private static final int NODES = 2;
    private static final int LOADER = 0;
    private static final int READER = 1;
    private static final int TABLE_BYTES = 16 * MB;
    private static final int ROW_BYTES = 2 * KB;
    private static final int MOST_OF_TABLE = TABLE_BYTES / 4 * 3;
    private static final int STRESS_ROUNDS = 8;
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    // Static, so that the data is public.
    private static final long[][] TABLE = new long[TABLE_BYTES / ROW_BYTES][];
    private static final Store[] STORES = new Store[NODES];

    private static volatile boolean done;

    private record Status(String json) {
        static Status read() {
            return new Status(Jcmd.run("GC.numagen -format=json"));
        }

        /** The key's values in the order of the nodes, or its only value. */
        List<String> all(String key) {
            Pattern pattern = Pattern.compile("\"" + key + "\": ([\\w.]+)");
            List<String> values = pattern.matcher(json).results().map(m -> m.group(1)).toList();
            assertTrue(!values.isEmpty(), "no " + key + " in " + json);
            return values;
        }

        long of(int node, String key) {
            return Long.parseLong(all(key).get(node));
        }

        long total(String key) {
            return all(key).stream().mapToLong(Long::parseLong).sum();
        }

        boolean showsRemoteUse() {
            return all("remoteUseShare").stream()
                    .anyMatch(share -> !share.equals("null") && Double.parseDouble(share) > 0);
        }
    }

    /** Arrays on both sides of the size from which they move by pages, and small objects. */
    private static final class Store {
        private static final int SLOTS = 1024;

        private final long[][] numbers = {new long[MB / 8], new long[9 * MB / 8]};
        private final Payload[][] payloads = {new Payload[MB / 4], new Payload[9 * MB / 4]};
        private final long[] values = new long[SLOTS];
        private long lastValue;

        Store() {
            for (int slot = 0; slot < SLOTS; slot++) {
                write(slot);
            }
        }

        /** Even slots keep their objects, which so grow old. */
        void verifyAndChange() {
            for (int slot = 0; slot < SLOTS; slot++) {
                for (long[] array : numbers) {
                    assertEquals(values[slot], array[array.length / SLOTS * slot]);
                }
                for (Payload[] array : payloads) {
                    array[array.length / SLOTS * slot].verify(values[slot]);
                }
                if (slot % 2 == 1) {
                    write(slot);
                }
            }
        }

        private void write(int slot) {
            values[slot] = ++lastValue;
            for (long[] array : numbers) {
                array[array.length / SLOTS * slot] = lastValue;
            }
            for (Payload[] array : payloads) {
                array[array.length / SLOTS * slot] = Payload.create(lastValue);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        String enabled = String.valueOf(!args[0].equals("off"));
        assertEquals(List.of(enabled), Status.read().all("enabled"), "enabled");
        switch (args[0]) {
            case "follow" -> follow();
            case "off" -> stayOff();
            case "stress" -> stress();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static void follow() throws Exception {
        List<Future<?>> reader = List.of(loadAndRead());
        await("remote use", reader, Status::showsRemoteUse);
        Status status =
                await(
                        "most of the table to follow",
                        reader,
                        now ->
                                now.total("followedBytes") >= MOST_OF_TABLE
                                        && now.of(READER, "movedInBytes") >= MOST_OF_TABLE
                                        && now.of(LOADER, "movedOutBytes") >= MOST_OF_TABLE);
        finish(reader);
        assertGreaterThan(status.total("samples"), 0L, status.json);
        assertLessThan(status.of(LOADER, "movedInBytes"), TABLE_BYTES / 4L, status.json);
        for (int row = 0; row < TABLE.length; row++) {
            verify(row);
        }
    }

    private static void stayOff() throws Exception {
        List<Future<?>> reader = List.of(loadAndRead());
        Thread.sleep(1000); // Time for hundreds of samples.
        finish(reader);
        Status status = Status.read();
        for (String key :
                "samples followedBytes spreadBytes refusedBytes movedInBytes movedOutBytes"
                        .split(" ")) {
            assertEquals(0L, status.total(key), key);
        }
    }

    private static void stress() throws Exception {
        onNode(0, () -> STORES[0] = new Store()).get();
        onNode(1, () -> STORES[1] = new Store()).get();
        List<Future<?>> writers =
                List.of(onNode(0, () -> change(STORES[1])), onNode(1, () -> change(STORES[0])));
        for (int round = 0; round < STRESS_ROUNDS; round++) {
            long goal = Status.read().total("movedInBytes") + 2 * MB;
            await("more bytes to move", writers, now -> now.total("movedInBytes") >= goal);
        }
        finish(writers);
        for (Store store : STORES) {
            store.verifyAndChange();
        }
    }

    private static void change(Store store) {
        while (!done) {
            store.verifyAndChange();
        }
    }

    private static Future<?> loadAndRead() throws Exception {
        onNode(LOADER, TestMigration::load).get();
        while (!Heap.isOld(TABLE[TABLE.length - 1])) {
            Heap.youngPause();
        }
        return onNode(
                READER,
                () -> {
                    SplittableRandom random = new SplittableRandom(1);
                    while (!done) {
                        verify(random.nextInt(TABLE.length));
                    }
                });
    }

    private static void load() {
        for (int row = 0; row < TABLE.length; row++) {
            TABLE[row] = new long[ROW_BYTES / Long.BYTES];
            Arrays.fill(TABLE[row], ~row);
        }
    }

    private static void verify(int row) {
        for (long value : TABLE[row]) {
            if (value != ~row) {
                throw new AssertionError("row " + row + " is damaged");
            }
        }
    }

    /** A thread's fake node follows from its id, so this starts threads until one has the node. */
    private static Future<?> onNode(int node, Runnable work) throws Exception {
        while (true) {
            CompletableFuture<Boolean> isOnNode = new CompletableFuture<>();
            Future<?> result =
                    Threads.start(
                            () -> {
                                isOnNode.completeAsync(() -> fakeNode() == node, Runnable::run);
                                if (isOnNode.get()) {
                                    work.run();
                                }
                                return null;
                            });
            if (isOnNode.get()) {
                return result;
            }
        }
    }

    private static int fakeNode() {
        try {
            Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
            return Integer.parseInt(task.getFileName().toString()) % NODES;
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static Status await(String what, List<Future<?>> threads, Predicate<Status> condition)
            throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (true) {
            Status status = Status.read();
            if (condition.test(status)) {
                return status;
            }
            if (threads.stream().anyMatch(Future::isDone) || Instant.now().isAfter(deadline)) {
                finish(threads);
                throw new AssertionError("waited in vain for " + what + ": " + status.json);
            }
            Thread.sleep(100);
        }
    }

    /** Stops the threads, and passes their failures on. */
    private static void finish(List<Future<?>> threads) throws Exception {
        done = true;
        for (Future<?> thread : threads) {
            thread.get();
        }
    }
}
