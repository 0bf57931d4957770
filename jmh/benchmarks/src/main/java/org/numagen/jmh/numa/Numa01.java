// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.io.IOException;

/** All threads of a process sweep one shared region, while a second process does the same. */
public class Numa01 extends SweepProbe {
    /** Megabytes per process. */
    @Param("1024")
    public int size;

    @Param("2")
    public int processes;

    @Setup
    public void start() throws IOException {
        start(true, size, processes);
    }
}
