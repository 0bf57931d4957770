// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One level of each factor. A factor is null where the experiment leaves it to the VM or program.
 *
 * @param vmOptions the options that realise these levels
 */
public record Configuration(
        String collector,
        String placement,
        Integer threads,
        Integer heapMegabytes,
        List<String> vmOptions) {
    public Configuration {
        Require.present(collector, "collector");
        Require.present(vmOptions, "vmOptions");
    }

    public Configuration withOption(String option) {
        List<String> more = Stream.concat(vmOptions.stream(), Stream.of(option)).toList();
        return new Configuration(collector, placement, threads, heapMegabytes, more);
    }

    /** The collector and its placement policy: what competes with others in the same setting. */
    public String contender() {
        return placement == null ? collector : collector + " (" + placement + ")";
    }

    /** The threads and the heap, or nothing if neither was set. */
    public String setting() {
        StringJoiner text = new StringJoiner(", ");
        if (threads != null) {
            text.add(threads + (threads == 1 ? " thread" : " threads"));
        }
        if (heapMegabytes != null) {
            text.add(heapMegabytes + " MB");
        }
        return text.toString();
    }

    public String description() {
        return setting().isEmpty() ? contender() : contender() + ", " + setting();
    }

    public boolean numaGen() {
        return collector.startsWith("NumaGen");
    }

    /** Whether this is one of the throughput collectors that NumaGen's time is held against. */
    public boolean peer() {
        return collector.startsWith("Parallel") || collector.startsWith("G1");
    }
}
