// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.random.RandomGenerator;

/**
 * Threads mutate random object graphs, pass them around and check them against shadow models. The
 * seed fixes each thread's random numbers, so a run with one thread repeats exactly.
 */
public final class GraphMutator {
    private static final String USAGE = "usage: GraphMutator SEED THREADS SECONDS";

    /** A graph that has grown beyond this many bytes is dropped. */
    private static final long MAX_FOOTPRINT = 2 << 20;

    /** One thread in this many is virtual. */
    private static final int VIRTUAL_EVERY = 3;

    private final Exchange exchange = new Exchange();
    private final LongAdder rounds = new LongAdder();
    private final Instant deadline;

    private GraphMutator(Duration duration) {
        deadline = Instant.now().plus(duration);
    }

    public static void main(String[] args) throws InterruptedException {
        if (args.length != 3) {
            exit("three arguments are needed");
        }
        long seed = parse("SEED", args[0], Long.MIN_VALUE);
        long threads = parse("THREADS", args[1], 1);
        long seconds = parse("SECONDS", args[2], 1);

        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> {
                    System.err.println("seed " + seed + ": " + thread + " failed");
                    failure.printStackTrace();
                    Runtime.getRuntime().halt(1);
                });
        long rounds = new GraphMutator(Duration.ofSeconds(seconds)).run(seed, threads);
        System.out.println("seed " + seed + ": " + rounds + " rounds agreed with the model");
    }

    private static long parse(String name, String text, long minimum) {
        try {
            long value = Long.parseLong(text);
            if (value < minimum) {
                exit(name + " must be at least " + minimum + ", not " + text);
            }
            return value;
        } catch (NumberFormatException e) {
            exit(name + " must be an integer, not '" + text + "'");
            throw e;
        }
    }

    private static void exit(String problem) {
        System.err.println("error: " + problem + "\n" + USAGE);
        System.exit(2);
    }

    private long run(long seed, long threadCount) throws InterruptedException {
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Thread> threads = new ArrayList<>();
        for (int i = 1; i <= threadCount; i++) {
            RandomGenerator random = seeds.split();
            Thread.Builder kind = i % VIRTUAL_EVERY == 0 ? Thread.ofVirtual() : Thread.ofPlatform();
            threads.add(kind.name("mutator-" + i).start(() -> mutate(random)));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        return rounds.sum();
    }

    private void mutate(RandomGenerator random) {
        Graph graph = null;
        do {
            graph = graph == null ? new Graph() : graph;
            long footprint = new Round(graph, exchange, random).play();
            rounds.increment();

            int fate = random.nextInt(10);
            if (fate < 2 || footprint > MAX_FOOTPRINT) {
                graph = null;
            } else if (fate < 4) {
                graph = exchange.swap(graph, random);
            }
        } while (Instant.now().isBefore(deadline));
    }
}
