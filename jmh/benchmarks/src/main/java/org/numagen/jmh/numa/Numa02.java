// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.io.IOException;

/** Each thread sweeps a region that it allocated itself. */
public class Numa02 extends SweepProbe {
    /** Megabytes per process, divided among its threads. */
    @Param("1024")
    public int size;

    @Param("1")
    public int processes;

    @Setup
    public void start() throws IOException {
        start(false, size, processes);
    }
}
