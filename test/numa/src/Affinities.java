// SPDX-License-Identifier: GPL-2.0-only

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Semaphore;

/**
 * Usage: Affinities siblings|descendants COUNT. Threads allocate one after the other, and each
 * prints the CPUs that the kernel then allows it. All stay alive to the end. Descendants are each
 * started by the one before, whose affinity they inherit.
 */
final class Affinities {
    private static final Semaphore REPORTS = new Semaphore(0);

    private Affinities() {}

    public static void main(String[] args) {
        int count = Integer.parseInt(args[1]);
        switch (args[0]) {
            case "siblings" -> {
                for (int i = 0; i < count; i++) {
                    startLine(1);
                    REPORTS.acquireUninterruptibly();
                }
            }
            case "descendants" -> {
                startLine(count);
                REPORTS.acquireUninterruptibly(count);
            }
            default -> throw new IllegalArgumentException("unknown kinship: " + args[0]);
        }
        System.exit(0);
    }

    private static void startLine(int generations) {
        Threads.start(
                () -> {
                    Data.churn(Data.WARM_UP_MB);
                    System.out.println("affinity ".concat(allowedCpus()));
                    if (generations > 1) {
                        startLine(generations - 1);
                    }
                    REPORTS.release();
                    new Semaphore(0).acquireUninterruptibly();
                });
    }

    private static String allowedCpus() {
        try {
            return Task.current().allowedCpus();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
