// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

/** Where Triad's threads run and where their arrays are allocated, on nodes 0 and 1. */
public enum TriadLayout {
    /** All memory is on one node. Some threads run there, the remote ones on the other. */
    ONE_MEMORY,
    /** Threads run on both nodes, and each uses the other node's memory. */
    CROSSED,
    /** All threads run on one node, and half of them use the other node's memory. */
    SPLIT;

    record Seat(int cpuNode, int memoryNode) {}

    Seat seat(int thread, int remoteThreads) {
        return switch (this) {
            case ONE_MEMORY -> new Seat(thread < remoteThreads ? 1 : 0, 0);
            case CROSSED -> new Seat(thread % 2, 1 - thread % 2);
            case SPLIT -> new Seat(0, thread % 2);
        };
    }

    int nodesNeeded(int remoteThreads) {
        return this == ONE_MEMORY && remoteThreads == 0 ? 1 : 2;
    }
}
