// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.numagen.bench.Samples;
import org.numagen.bench.results.Outcome;
import org.numagen.bench.results.Run;
import org.numagen.jmh.support.ProcFile;
import org.numagen.jmh.support.Turns;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;

/** Starts real VMs. */
class LockstepTest {
    private static final int TURNS = 8;

    @TempDir Path directory;

    /**
     * Usage: Player NAME. In each turn it prints its name, and how many players are not stopped.
     */
    static final class Player {
        static void main(String[] args) throws Exception {
            for (int turn = 0; turn < TURNS && !args[0].equals("quits"); turn++) {
                Turns.next();
                Thread.sleep(args[0].equals("hangs") ? Long.MAX_VALUE : 50);
                long running =
                        ProcessHandle.current()
                                .parent()
                                .orElseThrow()
                                .children()
                                .filter(
                                        child ->
                                                child.info().command().orElse("").endsWith("/java"))
                                .filter(child -> !isStopped(child))
                                .count();
                System.out.println(args[0] + " " + running);
            }
        }
    }

    private static boolean isStopped(ProcessHandle process) {
        return ProcFile.field(Path.of("/proc/" + process.pid() + "/status"), "State")
                .orElseThrow()
                .startsWith("T");
    }

    private Lockstep.Launch player(String name) {
        return option -> {
            new ProcessBuilder(
                            System.getProperty("java.home") + "/bin/java",
                            option,
                            "-cp",
                            System.getProperty("java.class.path"),
                            Player.class.getName(),
                            name)
                    .redirectOutput(
                            ProcessBuilder.Redirect.appendTo(directory.resolve("turns").toFile()))
                    .start()
                    .waitFor();
            return Samples.run(name.length());
        };
    }

    @Test
    void oneVmRunsAtATimeAndEachHasATurnInEveryRound() throws Exception {
        List<Run> runs =
                Lockstep.run(
                        List.of(player("a"), player("bb"), player("ccc")), Duration.ofMinutes(5));
        assertEquals(List.of(Samples.run(1), Samples.run(2), Samples.run(3)), runs);

        List<List<String>> rounds =
                Files.readAllLines(directory.resolve("turns")).stream()
                        .gather(Gatherers.windowFixed(3))
                        .toList();
        assertEquals(TURNS, rounds.size());
        assertEquals(
                Set.of(Set.of("a 1", "bb 1", "ccc 1")),
                rounds.stream().map(Set::copyOf).collect(Collectors.toSet()));
        assertTrue(Set.copyOf(rounds).size() > 1, "the order changes");
    }

    @Test
    void aVmThatHangsOrEndsEarlyHoldsUpNoOther() throws Exception {
        List<Run> runs =
                Lockstep.run(
                        List.of(player("hangs"), player("quits"), player("a")),
                        Duration.ofSeconds(10));
        assertEquals(
                List.of(Outcome.TIMED_OUT, Outcome.OK, Outcome.OK),
                runs.stream().map(Run::outcome).toList());
        assertEquals(TURNS, Files.readAllLines(directory.resolve("turns")).size());
    }

    /** Closing the freezer is what this VM's death would do. */
    @Test
    void noStoppedProcessIsLeftBehind() throws IOException, InterruptedException {
        Process sleeper = new ProcessBuilder("sleep", "100").start();
        try (Freezer freezer = new Freezer()) {
            freezer.stop(sleeper.pid());
        }
        assertEquals(128 + 9, sleeper.waitFor());
    }
}
