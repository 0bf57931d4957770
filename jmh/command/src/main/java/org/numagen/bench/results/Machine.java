// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import com.sun.management.OperatingSystemMXBean;

import org.numagen.jmh.support.NumaNode;
import org.numagen.jmh.support.ProcFile;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;

/**
 * The hardware and kernel that an experiment ran on.
 *
 * @param cpus those that a VM may use, within affinity and container limits
 * @param memoryBytes likewise
 */
public record Machine(
        String cpuModel, int cpus, long memoryBytes, String kernel, List<NumaNode> nodes) {
    public Machine {
        Require.present(cpuModel, "cpuModel");
        Require.positive(cpus, "cpus");
        Require.present(kernel, "kernel");
        Require.notEmpty(nodes, "nodes");
        nodes.forEach(node -> Require.present(node.cpus(), "cpus"));
    }

    public static Machine current() {
        OperatingSystemMXBean system =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return new Machine(
                ProcFile.field(Path.of("/proc/cpuinfo"), "model name").orElse(system.getArch()),
                system.getAvailableProcessors(),
                system.getTotalMemorySize(),
                system.getName() + " " + system.getVersion(),
                NumaNode.ofThisMachine());
    }

    public List<NumaNode> usableNodes() {
        return nodes.stream().filter(NumaNode::usable).toList();
    }

    /** Leaves out the amount of memory, which can change slightly with every boot. */
    public boolean resembles(Machine other) {
        return cpuModel.equals(other.cpuModel)
                && cpus == other.cpus
                && kernel.equals(other.kernel)
                && nodes.size() == other.nodes.size();
    }
}
