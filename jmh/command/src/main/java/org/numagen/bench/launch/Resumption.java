// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;
import org.numagen.bench.results.Workload;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decides what becomes of a results file that is already there. Nothing is ever overwritten. */
public final class Resumption {
    private Resumption() {}

    /**
     * Returns the unfinished results of the same plan, or else sets the file aside for the plan.
     */
    public static Results resumeOrStart(Results plan, Path file, boolean fresh, PrintWriter notes)
            throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        if (!Files.exists(file)) {
            return plan;
        }
        UserError.unlessFile(file, "the results file");
        if (!fresh) {
            Results earlier = readEarlier(file);
            if (earlier.runsLeft() > 0 && earlier.runs().findAny().isPresent()) {
                requireSameExperiment(earlier, plan, file);
                notes.printf("Resuming %s, with %d runs left.%n", file, earlier.runsLeft());
                return earlier;
            }
        }
        notes.printf(
                "The earlier %s is now %s.%n", file.getFileName(), setAside(file).getFileName());
        return plan;
    }

    private static Results readEarlier(Path file) throws IOException {
        try {
            return ResultsFile.read(file);
        } catch (UserError e) {
            throw cannotResume(e.getMessage());
        }
    }

    private static void requireSameExperiment(Results earlier, Results plan, Path file) {
        String difference = null;
        if (!earlier.machine().resembles(plan.machine())) {
            difference = "on another machine or kernel";
        } else if (!earlier.jdk().equals(plan.jdk())) {
            difference = "on another build of the JDK";
        } else if (earlier.forks() != plan.forks()
                || !earlier.workloads().stream()
                        .map(Workload::withoutRuns)
                        .toList()
                        .equals(plan.workloads())) {
            difference = "with other options";
        }
        if (difference != null) {
            throw cannotResume(file + " holds an unfinished experiment " + difference);
        }
    }

    private static UserError cannotResume(String cause) {
        return new UserError(
                "%s.%nPass --fresh to set it aside, or --output to choose another file.", cause);
    }

    private static Path setAside(Path file) throws IOException {
        for (int number = 1; ; number++) {
            Path kept = ResultsFile.sibling(file, "." + number + ".json");
            if (!Files.exists(kept)) {
                return Files.move(file, kept);
            }
        }
    }
}
