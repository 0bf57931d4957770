// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Only busy threads have sampling timers, and they leave most pending signals to others
 * @run driver TestTimers
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLTE;

import jdk.test.lib.process.OutputAnalyzer;
import jdk.test.lib.process.ProcessTools;

import numagen.testlib.ChildVm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

public class TestTimers {
    private static final int LIMIT = 400;
    private static final int IDLE_THREADS = 500;
    private static final int BUSY_THREADS = 70;

    public static void main(String[] args) throws Exception {
        ProcessBuilder command =
                ChildVm.releaseCommand(
                        "-XX:+UnlockDiagnosticVMOptions -XX:NumaGenFakeNodes=2 -Xlog:gc+numa=trace",
                        Server.class);
        command.command().addAll(0, List.of("prlimit", "--sigpending=" + LIMIT));
        OutputAnalyzer output = ProcessTools.executeProcess(command).shouldHaveExitValue(0);
        output.shouldMatch("looked at 200 of 5\\d\\d threads");
        output.shouldNotMatch("looked at [3-9]\\d\\d of");
    }

    public static class Server {
        private static volatile boolean isBusy = true;

        public static void main(String[] args) throws Exception {
            for (int i = 0; i < IDLE_THREADS; i++) {
                Thread.ofPlatform().daemon().start(Server::rest);
            }
            Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
            String ownTimer = "notify: signal/tid." + task.getFileName();
            while (!timers().equals(List.of(ownTimer))) {
                checkShare();
            }

            for (int i = 0; i < BUSY_THREADS; i++) {
                Thread.ofPlatform().daemon().start(Server::work);
            }
            // All threads are looked at several times after the first have got their timers.
            for (int looks = 0; looks < 30; looks += timers().size() > 1 ? 1 : 0) {
                checkShare();
                Thread.sleep(100);
            }

            isBusy = false;
            while (timers().stream().anyMatch(timer -> !timer.equals(ownTimer))) {
                Thread.sleep(100);
            }
            assertEquals(IDLE_THREADS + BUSY_THREADS + 1, Thread.activeCount(), "threads alive");
        }

        private static void checkShare() throws IOException {
            assertLTE(timers().size(), LIMIT / 8, "timers");
        }

        private static List<String> timers() throws IOException {
            return Files.readAllLines(Path.of("/proc/self/timers")).stream()
                    .filter(line -> line.startsWith("notify"))
                    .toList();
        }

        private static void work() {
            while (isBusy) {
                Thread.onSpinWait();
            }
            rest();
        }

        private static void rest() {
            while (true) {
                LockSupport.park();
            }
        }
    }
}
