// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import java.lang.management.ManagementFactory;

/** A user's program, which goes wrong in the way that its argument names, but only under G1. */
public final class SampleProgram {
    private SampleProgram() {}

    public static void main(String[] args) throws InterruptedException {
        System.gc();
        boolean underG1 =
                ManagementFactory.getRuntimeMXBean().getInputArguments().contains("-XX:+UseG1GC");
        switch (underG1 ? args[0] : "nothing") {
            case "throw" -> throw new IllegalStateException("on purpose");
            case "exhaust" -> System.out.println(new long[1 << 30].length);
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            case "lie" -> System.out.println(41);
            default -> System.out.println(42);
        }
    }
}
