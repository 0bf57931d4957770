// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A NUMA node as Linux describes it.
 *
 * @param cpus those of its CPUs that this process may use
 * @param distances to every node, in the order of their ids
 */
public record NumaNode(int id, List<Integer> cpus, long memoryBytes, List<Integer> distances) {
    public static List<NumaNode> ofThisMachine() {
        String allowed =
                ProcFile.field(Path.of("/proc/self/status"), "Cpus_allowed_list").orElseThrow();
        Path directory = Path.of("/sys/devices/system/node");
        if (!Files.isDirectory(directory)) { // The kernel was built without NUMA.
            long memory = ProcFile.bytes(Path.of("/proc/meminfo"), "MemTotal");
            return List.of(new NumaNode(0, parseList(allowed), memory, List.of(10)));
        }
        return readAll(directory, parseList(allowed));
    }

    static List<NumaNode> readAll(Path directory, List<Integer> allowedCpus) {
        return parseList(ProcFile.text(directory.resolve("online"))).stream()
                .map(id -> read(id, directory.resolve("node" + id), allowedCpus))
                .toList();
    }

    private static NumaNode read(int id, Path directory, List<Integer> allowedCpus) {
        List<Integer> cpus = parseList(ProcFile.text(directory.resolve("cpulist")));
        String[] distances = ProcFile.text(directory.resolve("distance")).split(" ");
        return new NumaNode(
                id,
                cpus.stream().filter(allowedCpus::contains).toList(),
                ProcFile.bytes(directory.resolve("meminfo"), "Node " + id + " MemTotal"),
                Stream.of(distances).map(Integer::valueOf).toList());
    }

    /** Parses the kernel's list format, as in "0-3,8". */
    private static List<Integer> parseList(String list) {
        List<Integer> numbers = new ArrayList<>();
        for (String range : list.isEmpty() ? new String[0] : list.split(",")) {
            String[] ends = range.split("-");
            IntStream.rangeClosed(
                            Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                    .forEach(numbers::add);
        }
        return numbers;
    }

    /** Whether a thread can both run and allocate here. */
    public boolean usable() {
        return !cpus.isEmpty() && memoryBytes > 0;
    }
}
