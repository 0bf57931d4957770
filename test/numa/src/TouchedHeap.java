// SPDX-License-Identifier: GPL-2.0-only

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Usage: TouchedHeap MEGABYTES. Prints a census of all pages of the heap, which has that size, and
 * "faults COUNT NAME" for each thread.
 */
final class TouchedHeap {
    /** The VM puts a small heap just below 4 GB. */
    private static final long HEAP_END = 1L << 32;

    private TouchedHeap() {}

    public static void main(String[] args) throws IOException {
        long heapStart = HEAP_END - Long.parseLong(args[0]) * Data.MB;
        int[] pages = new int[Census.NODES + 1];
        for (String mapping : Files.readAllLines(Path.of("/proc/self/numa_maps"))) {
            String[] words = mapping.split(" ");
            long start = Long.parseUnsignedLong(words[0], 16);
            if (start < heapStart || start >= HEAP_END) {
                continue;
            }
            for (String word : words) {
                // As in N1=512.
                if (word.startsWith("N")) {
                    pages[word.charAt(1) - '0'] += Integer.parseInt(word.substring(3));
                }
            }
        }
        Census.print("touched", "heap", 0, pages);
        for (Task task : Task.all()) {
            System.out.println(
                    String.join(" ", "faults", Long.toString(task.pageFaults()), task.name()));
        }
    }
}
