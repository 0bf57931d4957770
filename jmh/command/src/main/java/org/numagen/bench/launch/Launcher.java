// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Workload;

import java.io.IOException;
import java.nio.file.Path;

/** Runs one kind of workload once, in a fresh VM. */
@FunctionalInterface
public interface Launcher {
    /** The directory is empty, absolute and the run's own. It is kept if the run fails. */
    Run launch(Workload workload, Configuration configuration, Path directory)
            throws IOException, InterruptedException;
}
