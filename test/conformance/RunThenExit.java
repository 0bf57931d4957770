// SPDX-License-Identifier: GPL-2.0-only

import java.util.Arrays;

/**
 * Runs a main class as jtreg would: the VM ends when main returns, whatever threads are left, and
 * an exception in any thread is a failure.
 */
public final class RunThenExit {
    private RunThenExit() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Thread.setDefaultUncaughtExceptionHandler(
                (_, failure) -> {
                    try {
                        failure.printStackTrace();
                    } finally {
                        System.exit(1);
                    }
                });
        Object arguments = Arrays.copyOfRange(args, 1, args.length);
        Class.forName(args[0]).getMethod("main", String[].class).invoke(null, arguments);
        System.exit(0);
    }
}
