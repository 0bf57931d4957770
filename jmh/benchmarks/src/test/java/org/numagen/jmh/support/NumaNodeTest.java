// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class NumaNodeTest {
    @TempDir Path sysfs;

    @Test
    void readsSparseNodesWithinTheAllowedCpus() throws IOException {
        Files.writeString(sysfs.resolve("online"), "0,2\n");
        writeNode(0, "0-2,8", "10 21");
        writeNode(2, "", "21 10");
        List<NumaNode> nodes = NumaNode.readAll(sysfs, List.of(1, 2, 8, 9));
        assertEquals(
                List.of(
                        new NumaNode(0, List.of(1, 2, 8), 2048, List.of(10, 21)),
                        new NumaNode(2, List.of(), 2048, List.of(21, 10))),
                nodes);
        assertEquals(List.of(true, false), nodes.stream().map(NumaNode::usable).toList());
    }

    private void writeNode(int id, String cpus, String distances) throws IOException {
        Path node = Files.createDirectory(sysfs.resolve("node" + id));
        Files.writeString(node.resolve("cpulist"), cpus + "\n");
        Files.writeString(node.resolve("distance"), distances + "\n");
        Files.writeString(node.resolve("meminfo"), "Node " + id + " MemTotal:       2 kB\n");
    }
}
