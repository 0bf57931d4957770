// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.dacapo.harness.Callback;
import org.dacapo.harness.CommandLineArgs;

import java.util.List;

/**
 * Stands in for DaCapo's harness: it prints the same lines and exits with the same codes, and only
 * sleeps. Each benchmark's name picks one way of ending.
 */
public final class DacapoStandIn {
    static final int ITERATION_MILLIS = 20;

    private DacapoStandIn() {}

    public static void main(String[] args) throws Exception {
        List<String> arguments = List.of(args);
        if (arguments.contains("-l")) {
            System.out.println("avrora batik fop h2 lusearch tradebeans");
            return;
        }
        String benchmark = arguments.getLast();
        String banner = "===== DaCapo 23.11-MR2-chopin " + benchmark;
        if (benchmark.equals("batik")) {
            System.err.println("No such size"); // The real one exits with 0 here too.
            return;
        }
        if (benchmark.equals("h2")) {
            System.err.println("java.lang.reflect.InvocationTargetException");
            System.err.println("Caused by: java.lang.OutOfMemoryError: Java heap space");
            System.exit(255);
        }
        int iterations = Integer.parseInt(arguments.get(arguments.indexOf("-n") + 1));
        Callback callback =
                (Callback)
                        Class.forName(arguments.get(arguments.indexOf("-c") + 1))
                                .getConstructor(CommandLineArgs.class)
                                .newInstance(new CommandLineArgs(iterations));
        do {
            System.gc(); // The real one does this too, outside the timed part.
            callback.start(benchmark);
            Thread.sleep(ITERATION_MILLIS);
            callback.stop(ITERATION_MILLIS);
            if (callback.isWarmup()) {
                System.err.println(
                        banner
                                + (benchmark.equals("fop") ? " FAILED warmup" : " completed warmup")
                                + " =====");
                printLatencies(9000);
            }
        } while (callback.runAgain());
        if (benchmark.equals("avrora")) {
            System.err.println(banner + " FAILED =====");
            System.exit(254);
        }
        System.err.println(banner + " PASSED in " + ITERATION_MILLIS + " msec =====");
        printLatencies(1000);
    }

    private static void printLatencies(int micros) {
        for (String kind : List.of("simple", "metered 100ms smoothing", "metered full smoothing")) {
            micros += 100;
            System.out.printf(
                    "===== DaCapo tail latency, %s: 50%% %d usec, 90%% %d usec, 99%% %d usec,"
                        + " 99.9%% %d usec, 99.99%% %d usec, max %d usec, measured over 100 events"
                        + " =====%n",
                    kind, micros, micros + 1, micros + 2, micros + 3, micros + 4, micros + 5);
        }
    }
}
