// SPDX-License-Identifier: GPL-2.0-only
package numagen.soak;

import numagen.soak.Gauges.Sample;

import java.io.InputStream;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ToDoubleFunction;

/** Loads the bank for some minutes. After a third of them, nothing may grow any more. */
public final class Soak {
    private static final int SAMPLES = 60;
    private static final int CLIENTS = 8;
    private static final Duration BETWEEN_PLUGINS = Duration.ofSeconds(5);

    private final Bank bank = new Bank();
    private final LongAdder requests = new LongAdder();
    private final List<Sample> samples = new ArrayList<>();
    private volatile boolean isOver;

    private Soak() throws Exception {}

    public static void main(String[] args) {
        // Tomcat's threads would keep the VM alive.
        try {
            Soak soak = new Soak();
            soak.run(Duration.ofMinutes(Long.parseLong(args[0])));
            System.exit(soak.judge() ? 0 : 1);
        } catch (Exception | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private void run(Duration length) throws Exception {
        List<Future<Void>> jobs = new ArrayList<>();
        ExecutorService threads = Executors.newCachedThreadPool();
        for (int i = 0; i < CLIENTS; i++) {
            boolean isVirtual = i % 2 == 0;
            jobs.add(threads.submit(() -> request(isVirtual)));
        }
        jobs.add(threads.submit(this::runPlugins));

        Gauges gauges = new Gauges();
        System.out.println(
                "requests  resident MB  non-heap MB  descriptors  mean pause ms  longest ms");
        while (samples.size() < SAMPLES && jobs.stream().noneMatch(Future::isDone)) {
            Thread.sleep(length.dividedBy(SAMPLES));
            Sample sample = gauges.read();
            samples.add(sample);
            System.out.printf(
                    "%8d %12.0f %12.0f %12d %14.1f %11d%n",
                    requests.sum(),
                    sample.resident(),
                    sample.nonHeap(),
                    sample.descriptors(),
                    sample.meanPause(),
                    sample.longestPause());
        }
        isOver = true;
        for (Future<Void> job : jobs) {
            job.get();
        }
        bank.requireVisits(requests.sum());
    }

    private Void request(boolean isVirtual) throws Exception {
        while (!isOver) {
            int account = ThreadLocalRandom.current().nextInt(Bank.ACCOUNTS);
            try (InputStream body =
                    bank.address(account, isVirtual)
                            .toURL()
                            .openConnection(Proxy.NO_PROXY)
                            .getInputStream()) {
                String answer = new String(body.readAllBytes(), StandardCharsets.UTF_8);
                if (!answer.equals(Bank.expectedAnswer(account, isVirtual))) {
                    throw new AssertionError("wrong answer for account " + account + ": " + answer);
                }
            }
            requests.increment();
        }
        return null;
    }

    private Void runPlugins() throws Exception {
        while (!isOver) {
            // A thread of its own takes the plugin's thread-local variables with it.
            try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
                thread.submit(Plugin::run).get();
            }
            Thread.sleep(BETWEEN_PLUGINS);
        }
        return null;
    }

    private boolean judge() {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long unloaded = classes.getUnloadedClassCount();
        return report(
                        unloaded > classes.getLoadedClassCount(),
                        "%d classes were unloaded, and %d remain"
                                .formatted(unloaded, classes.getLoadedClassCount()))
                & isFlat("resident megabytes", Sample::resident, 1.05)
                & isFlat("megabytes outside the heap", Sample::nonHeap, 1.05)
                & isFlat("descriptors", Sample::descriptors, 1.1)
                // These follow the machine's speed, which drifts.
                & isFlat("mean pause in ms", Sample::meanPause, 1.5)
                & isFlat("longest pause in ms", Sample::longestPause, 1.5);
    }

    /** Compares the medians of the second and the last third. */
    private boolean isFlat(String name, ToDoubleFunction<Sample> gauge, double allowedGrowth) {
        double before = medianOfThird(1, gauge);
        double after = medianOfThird(2, gauge);
        return report(
                after <= before * allowedGrowth,
                "%s: %.1f, then %.1f".formatted(name, before, after));
    }

    private double medianOfThird(int index, ToDoubleFunction<Sample> gauge) {
        int length = SAMPLES / 3;
        return samples.subList(index * length, (index + 1) * length).stream()
                .mapToDouble(gauge)
                .sorted()
                .toArray()[length / 2];
    }

    private static boolean report(boolean passes, String text) {
        System.out.println((passes ? "PASS" : "FAIL") + " soak/" + text);
        return passes;
    }
}
