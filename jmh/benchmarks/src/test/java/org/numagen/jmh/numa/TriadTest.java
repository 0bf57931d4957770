// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.numagen.jmh.numa.TriadLayout.Seat;
import org.numagen.jmh.support.Crew;
import org.numagen.jmh.support.NumaNode;
import org.numagen.jmh.support.ProcFile;
import org.numagen.jmh.support.UnsuitableMachine;
import org.numagen.jmh.support.WrongAnswer;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

class TriadTest {
    private final NumaNode node =
            NumaNode.ofThisMachine().stream().filter(NumaNode::usable).findFirst().orElseThrow();

    private static Triad triad(TriadLayout layout, int remotePercent) {
        Triad triad = new Triad();
        triad.size = 1;
        triad.threads = 2;
        triad.layout = layout;
        triad.remotePercent = remotePercent;
        return triad;
    }

    private static List<Seat> seats(TriadLayout layout, int remoteThreads) {
        return List.of(layout.seat(0, remoteThreads), layout.seat(1, remoteThreads));
    }

    @Test
    void layoutsSeatTheThreads() {
        assertEquals(List.of(new Seat(1, 0), new Seat(0, 0)), seats(TriadLayout.ONE_MEMORY, 1));
        assertEquals(List.of(new Seat(0, 1), new Seat(1, 0)), seats(TriadLayout.CROSSED, 0));
        assertEquals(List.of(new Seat(0, 0), new Seat(0, 1)), seats(TriadLayout.SPLIT, 0));
    }

    @ParameterizedTest
    @EnumSource
    void remoteLayoutsNeedTwoNodes(TriadLayout layout) {
        Triad triad = triad(layout, 50);
        assertEquals(
                "needs two NUMA nodes, and this machine has 1",
                assertThrows(UnsuitableMachine.class, () -> triad.startOn(List.of(node)))
                        .getMessage());
        triad.startOn(List.of(node, node));
        triad.run();
        triad.checkAndStop();
    }

    @Test
    void checkNoticesThatNothingRan() {
        Triad triad = triad(TriadLayout.ONE_MEMORY, 0);
        triad.startOn(List.of(node));
        assertThrows(WrongAnswer.class, triad::checkAndStop);
    }

    @Test
    void bindingReachesTheKernel() {
        int cpu = node.cpus().getLast();
        try (Crew crew = new Crew(1)) {
            crew.run(
                    _ -> {
                        Affinity.bindCurrentThread(new NumaNode(0, List.of(cpu), 1, List.of(10)));
                        assertEquals(
                                Optional.of(String.valueOf(cpu)),
                                ProcFile.field(
                                        Path.of("/proc/thread-self/status"), "Cpus_allowed_list"));
                    });
        }
    }
}
