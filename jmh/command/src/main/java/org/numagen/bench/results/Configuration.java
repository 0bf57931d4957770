// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * One level of each factor. A factor is null where the experiment leaves it to the VM or program.
 *
 * @param heapFactor the heap as a multiple of the least in which G1 runs the workload
 * @param vmOptions the options that realise these levels, but for the factor
 */
public record Configuration(
        String collector,
        String placement,
        Integer threads,
        Integer heapMegabytes,
        Double heapFactor,
        List<String> vmOptions) {
    /** A second VM under Parallel. How far it differs from the first is the error of the method. */
    public static final String CONTROL = "Control";

    /** Ends the name of a collector of the peer JDK. */
    public static final String AT_PEER = "@peer";

    /** Likewise a second VM, under the first collector of the peer JDK. */
    public static final String PEER_CONTROL = CONTROL + AT_PEER;

    public Configuration {
        Require.present(collector, "collector");
        Require.present(vmOptions, "vmOptions");
    }

    public Configuration withOption(String option) {
        List<String> more = Stream.concat(vmOptions.stream(), Stream.of(option)).toList();
        return new Configuration(collector, placement, threads, heapMegabytes, heapFactor, more);
    }

    public Configuration withHeapOptions(int megabytes) {
        return withOption("-Xms" + megabytes + "m").withOption("-Xmx" + megabytes + "m");
    }

    /** The heap in words, or nothing if it is left to the VM. */
    public String heap() {
        if (heapFactor != null) {
            return heapFactor.toString().replaceFirst("\\.0$", "") + "× minimum heap";
        }
        return heapMegabytes == null ? "" : heapMegabytes + " MB";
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
        if (!heap().isEmpty()) {
            text.add(heap());
        }
        return text.toString();
    }

    public String description() {
        return setting().isEmpty() ? contender() : contender() + ", " + setting();
    }

    public boolean numaGen() {
        return collector.startsWith("NumaGen");
    }

    public boolean onPeerJdk() {
        return collector.endsWith(AT_PEER);
    }

    /** Whether this is the NumaGen that is judged. That of the peer JDK is one of its rivals. */
    public boolean underTest() {
        return numaGen() && !onPeerJdk();
    }

    public boolean control() {
        return collector.equals(CONTROL) || collector.equals(PEER_CONTROL);
    }

    /** Whether this is one of the throughput collectors that NumaGen's time is held against. */
    public boolean peer() {
        return collector.startsWith("Parallel") || collector.startsWith("G1");
    }
}
