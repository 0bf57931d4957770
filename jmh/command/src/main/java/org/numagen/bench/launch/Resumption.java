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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Decides what becomes of a results file that is already there. Nothing is ever overwritten. */
public final class Resumption {
    private Resumption() {}

    /**
     * Returns the results of the same plan if they are unfinished, or if the plan gives a workload
     * more forks of its own. Otherwise sets the file aside for the plan.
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
            boolean begun = earlier.runs().findAny().isPresent();
            boolean unfinished = begun && earlier.runsLeft() > 0;
            Optional<String> difference = difference(earlier, plan);
            if (unfinished && difference.isPresent()) {
                throw cannotResume(file + " holds an unfinished experiment " + difference.get());
            }
            if (begun && difference.isEmpty()) {
                Results resumed = withForksOf(plan, earlier);
                if (unfinished || resumed.runsLeft() > 0) {
                    notes.printf("Resuming %s, with %d runs left.%n", file, resumed.runsLeft());
                    return resumed;
                }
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

    private static Optional<String> difference(Results earlier, Results plan) {
        if (!earlier.machine().resembles(plan.machine())) {
            return Optional.of("on another machine or kernel");
        }
        if (!earlier.jdk().equals(plan.jdk())) {
            return Optional.of("on another build of the JDK");
        }
        if (!Objects.equals(earlier.peerJdk(), plan.peerJdk())) {
            return Optional.of("with another peer JDK");
        }
        return earlier.forks() == plan.forks() && withoutRuns(earlier).equals(withoutRuns(plan))
                ? Optional.empty()
                : Optional.of("with other options");
    }

    private static List<Workload> withoutRuns(Results results) {
        return results.workloads().stream().map(Workload::withoutRuns).toList();
    }

    private static Results withForksOf(Results plan, Results earlier) {
        List<Workload> workloads = new ArrayList<>(earlier.workloads());
        for (int i = 0; i < workloads.size(); i++) {
            Integer forks = plan.workloads().get(i).forks();
            if (forks != null) {
                workloads.set(i, workloads.get(i).withForks(forks));
            }
        }
        return earlier.withWorkloads(workloads);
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
