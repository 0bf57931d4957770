// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.numagen.bench.Samples.assertContains;

import org.dacapo.harness.Callback;
import org.dacapo.harness.CommandLineArgs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The peer JDK is a script that notes its arguments and starts a real VM, but lacks ZGC. */
class PeerJdkTest {
    @TempDir Path directory;
    private Path peer;

    @BeforeEach
    void makePeer() throws IOException {
        peer = directory.resolve("peer jdk");
        Files.createDirectories(peer.resolve("bin"));
        Files.createDirectories(peer.resolve("lib/server"));
        Files.writeString(peer.resolve("lib/server/libjvm.so"), "123456789");
        Files.writeString(peer.resolve("release"), "JAVA_VERSION=\"99\"");
        String script =
                """
                #!/bin/sh
                case "$*" in *UseZGC*) echo "No ZGC here"; exit 1 ;; esac
                echo "$*" >>"$0.log"
                exec "%s/bin/java" "$@"
                """;
        Files.writeString(
                        peer.resolve("bin/java"), script.formatted(System.getProperty("java.home")))
                .toFile()
                .setExecutable(true);
    }

    private Invocation measure(String command, String collectors, String arguments)
            throws IOException {
        Path jar =
                Invocation.jar(
                        DacapoStandIn.class,
                        directory.resolve("dacapo.jar"),
                        Callback.class,
                        CommandLineArgs.class);
        Stream<Object> common =
                Stream.of(
                        "--peer-jdk", peer, "--collectors", collectors, "--forks=1", "--heaps=32m");
        Stream<Object> own =
                Stream.of(arguments.split(" ")).map(word -> word.equals("JAR") ? jar : word);
        return Invocation.measuring(
                command, directory.resolve("results.json"), Stream.concat(common, own).toArray());
    }

    /** In lockstep the control runs there too, and for compare the trial does not. */
    @ParameterizedTest
    @CsvSource({
        "run, --scale=tiny --threads=1 --lockstep smallObjects, 2",
        "compare, -- -jar JAR -l, 1",
        "dacapo, --jar JAR --iterations=1 lusearch, 1",
        "targets, --scale=tiny StartUp, 10"
    })
    void runsOnlyItsOwnCollectors(String command, String arguments, int runs) throws IOException {
        Invocation invocation = measure(command, "G1,serial@Peer", arguments);
        assertEquals(0, invocation.status(), invocation.err());
        assertContains(invocation.out(), "marked @peer: 99, VM checksum cbf43926");
        assertContains(invocation.out(), "## Time against Serial@peer");
        List<String> launches = Files.readAllLines(peer.resolve("bin/java.log"));
        launches.removeIf(line -> !line.contains("-XX:ErrorFile"));
        assertEquals(runs, launches.size(), launches::toString);
        launches.forEach(line -> assertContains(line, "-XX:+UseSerialGC"));
    }

    @Test
    void aMissingCollectorOrJdkStopsBeforeAnyRun() throws IOException {
        assertRefused("peer jdk does not start with -XX:+UseZGC");
        Files.delete(peer.resolve("bin/java"));
        assertRefused("there is no JDK in " + peer + ". --peer-jdk takes");
    }

    private void assertRefused(String message) throws IOException {
        Invocation run = measure("run", "G1,ZGC@peer", "Dmm");
        assertEquals(Main.USER_ERROR, run.status());
        assertContains(run.err(), message);
        assertFalse(Files.exists(directory.resolve("results.json")));
    }
}
