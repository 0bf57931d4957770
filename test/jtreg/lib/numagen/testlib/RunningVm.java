// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertNotNull;

import jdk.test.lib.process.OutputAnalyzer;

import java.io.IOException;

/** A release VM for tools to attach to. It does a round of work on request, and otherwise waits. */
public final class RunningVm implements AutoCloseable {
    private static final String DONE = "The round is done";

    private final Process process;

    /** The main class must call {@link #serve}. Returns after a first round. */
    public RunningVm(String options, Class<?> main) throws Exception {
        process = ChildVm.releaseCommand(options, main).redirectErrorStream(true).start();
        awaitRound();
    }

    /** The child's side. It returns when the parent closes the VM, or dies. */
    public static void serve(Runnable round) throws IOException {
        do {
            round.run();
            System.out.println(DONE);
        } while (System.in.read() >= 0);
    }

    public long pid() {
        return process.pid();
    }

    public OutputAnalyzer jcmd(String command) throws Exception {
        return JdkTool.run("jcmd " + pid() + " " + command);
    }

    public void work() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        awaitRound();
    }

    private void awaitRound() throws IOException {
        String line;
        do {
            line = process.inputReader().readLine();
            assertNotNull(line, "the VM ended before its round did");
            System.out.println(line);
        } while (!line.equals(DONE));
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.inputReader().lines().forEach(System.out::println);
        assertEquals(0, process.onExit().join().exitValue(), "the VM's exit status");
    }
}
