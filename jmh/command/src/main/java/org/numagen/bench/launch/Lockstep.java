// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.results.Configuration;
import org.numagen.bench.results.Run;
import org.numagen.jmh.support.Turns;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Makes several runs at once, in VMs that take short turns in random order. A machine whose speed
 * drifts over seconds then slows them all alike. Outside its turn a VM is stopped, so the work of
 * its compiler and its concurrent threads is charged to it alone.
 */
final class Lockstep {
    private static final String OPTION = "-D" + Turns.PROPERTY + "=";

    /** Launches a VM that has the option, and returns when it has ended. */
    interface Launch {
        Run with(String vmOption) throws IOException, InterruptedException;
    }

    private final Freezer freezer;
    private final Duration timeout;

    private Lockstep(Freezer freezer, Duration timeout) {
        this.freezer = freezer;
        this.timeout = timeout;
    }

    /** The runs are in the order of the launches. The timeout is for the sum of one VM's turns. */
    static List<Run> run(List<Launch> launches, Duration timeout)
            throws IOException, InterruptedException {
        // Not beside the results, since a socket's path has room for only a hundred bytes.
        Path sockets = Files.createTempDirectory("numagen");
        try (Freezer freezer = new Freezer()) {
            return new Lockstep(freezer, timeout).deal(launches, sockets);
        } finally {
            Directories.delete(sockets);
        }
    }

    /** A launcher's own clock would also count the other VMs' turns. */
    static Duration launchersTimeout(Configuration configuration, Duration timeout) {
        boolean takesTurns =
                configuration.vmOptions().stream().anyMatch(option -> option.startsWith(OPTION));
        return takesTurns ? Duration.ofDays(365) : timeout;
    }

    private List<Run> deal(List<Launch> launches, Path sockets)
            throws IOException, InterruptedException {
        List<Player> players = new ArrayList<>();
        launches.forEach(
                launch -> players.add(new Player(launch, sockets.resolve("vm" + players.size()))));
        List<Player> playing = new ArrayList<>(players);
        while (!playing.isEmpty()) {
            Collections.shuffle(playing);
            for (Player player : playing) {
                player.takeTurn();
            }
            playing.removeIf(player -> player.result != null);
        }
        return players.stream().map(player -> player.result).toList();
    }

    /** One VM. Its first turn is its start-up, and its last lasts until its launcher is done. */
    private final class Player {
        private final Path socket;
        private final FutureTask<Run> launch;
        private SocketChannel channel;
        private ProcessHandle vm;
        private Duration timeLeft = timeout;
        private Run result;

        Player(Launch launch, Path socket) {
            this.socket = socket;
            this.launch = new FutureTask<>(() -> launch.with(OPTION + socket));
        }

        void takeTurn() throws IOException, InterruptedException {
            long start = System.nanoTime();
            // Until the VM has said who it is, only ending them all is sure to end it.
            Runnable kill = vm == null ? Watchdog::killDescendants : vm::destroyForcibly;
            try (Watchdog watchdog = new Watchdog(timeLeft, kill)) {
                if (vm == null ? start() : resume()) {
                    freezer.stop(vm.pid());
                } else {
                    Run run = awaitEnd();
                    result = watchdog.timeout().isPresent() ? Watchdog.timedOut(timeout) : run;
                }
            }
            timeLeft = timeLeft.minusNanos(System.nanoTime() - start);
        }

        private boolean start() throws IOException {
            try (ServerSocketChannel server =
                    ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
                server.bind(UnixDomainSocketAddress.of(socket));
                Thread.ofPlatform().daemon().start(() -> launchAndClose(server));
                channel = server.accept();
            } catch (ClosedChannelException e) {
                return false;
            }
            return awaitEndOfTurn();
        }

        /** A VM that ends without having connected must not leave the dealer waiting. */
        private void launchAndClose(ServerSocketChannel server) {
            try (server) {
                launch.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private boolean resume() throws IOException {
            freezer.resume(vm.pid());
            try {
                channel.write(ByteBuffer.allocate(1));
            } catch (IOException e) {
                return false; // The VM has died, and its launcher will say how.
            }
            return awaitEndOfTurn();
        }

        /** False if the VM has ended instead. */
        private boolean awaitEndOfTurn() {
            ByteBuffer pid = ByteBuffer.allocate(Long.BYTES);
            try {
                if (channel.read(pid) < Long.BYTES) {
                    return false;
                }
            } catch (IOException e) {
                return false; // As above.
            }
            vm = ProcessHandle.of(pid.getLong(0)).orElse(null);
            return vm != null;
        }

        private Run awaitEnd() throws IOException, InterruptedException {
            try (SocketChannel _ = channel) {
                return launch.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof RuntimeException unchecked) {
                    throw unchecked;
                }
                throw new IOException(e.getCause());
            }
        }
    }
}
