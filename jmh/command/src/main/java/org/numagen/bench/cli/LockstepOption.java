// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.plan.Grid;
import org.numagen.bench.results.Machine;

import picocli.CommandLine.Option;

/** The option of the commands that time in lockstep only on request. */
final class LockstepOption {
    @Option(
            names = "--lockstep",
            description =
                    "Let the collectors' VMs take short turns, which resolves far smaller"
                            + " differences in time.")
    private boolean isGiven;

    /** Stops if the machine cannot do what is asked. */
    boolean isWantedFor(Grid grid) {
        if (isGiven && !grid.fitsInLockstep(Machine.current())) {
            throw new UserError(
                    "in lockstep, the heaps of all collectors must fit in three quarters of this"
                            + " machine's memory. Give smaller --heaps, or fewer --collectors.");
        }
        return isGiven;
    }
}
