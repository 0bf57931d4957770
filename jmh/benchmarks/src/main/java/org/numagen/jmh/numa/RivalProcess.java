// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.numa;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A second VM, with this one's options, that sweeps for as long as its standard input is open. */
final class RivalProcess {
    private static final String READY = "rival is sweeping";

    private final Process process;

    RivalProcess(boolean shared, int megabytes, int threads) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(
                List.of(
                        "-cp",
                        System.getProperty("java.class.path"),
                        RivalProcess.class.getName()));
        Stream.of(shared, megabytes, threads).map(String::valueOf).forEach(command::add);
        process = new ProcessBuilder(command).redirectErrorStream(true).start();

        CompletableFuture<Boolean> ready = new CompletableFuture<>();
        Thread.ofPlatform().daemon().start(() -> relayOutput(ready));
        if (!ready.join()) {
            throw new IOException("the rival process ended before its first sweep");
        }
    }

    private void relayOutput(CompletableFuture<Boolean> ready) {
        try {
            process.inputReader()
                    .lines()
                    .forEach(
                            line -> {
                                if (line.equals(READY)) {
                                    ready.complete(true);
                                } else {
                                    System.out.println("rival: " + line);
                                }
                            });
        } finally {
            ready.complete(false);
        }
    }

    void stop() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (process.waitFor() != 0) {
            throw new IOException("the rival process exited with status " + process.exitValue());
        }
    }

    public static void main(String[] args) {
        Thread input = Thread.ofPlatform().daemon().start(IO::readln);
        try (Sweepers sweepers =
                new Sweepers(
                        Boolean.parseBoolean(args[0]),
                        Integer.parseInt(args[1]),
                        Integer.parseInt(args[2]))) {
            sweepers.sweep();
            System.out.println(READY);
            while (input.isAlive()) {
                sweepers.sweep();
            }
            sweepers.check();
        }
    }
}
