// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Stops and continues processes, through a shell that outlives this VM. However this VM ends, the
 * shell then kills those that are stopped, since nothing else would ever wake them.
 */
final class Freezer implements AutoCloseable {
    private static final String SCRIPT =
            """
            trap '' HUP INT TERM PIPE
            while read -r signal pid all; do
              stopped=$all
              kill -s "$signal" "$pid"
              echo
            done
            [ -z "$stopped" ] || kill -s KILL $stopped
            """;

    private final Process shell;
    private final Set<Long> stopped = new HashSet<>();

    Freezer() throws IOException {
        shell =
                new ProcessBuilder("sh", "-c", SCRIPT)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
    }

    void stop(long pid) throws IOException {
        stopped.add(pid);
        send("STOP", pid);
    }

    void resume(long pid) throws IOException {
        stopped.remove(pid);
        send("CONT", pid);
    }

    private void send(String signal, long pid) throws IOException {
        String all = stopped.stream().map(String::valueOf).collect(Collectors.joining(" "));
        shell.outputWriter().append(signal + " " + pid + " " + all + "\n").flush();
        shell.inputReader().readLine();
    }

    @Override
    public void close() throws IOException {
        shell.getOutputStream().close();
        shell.onExit().join();
    }
}
