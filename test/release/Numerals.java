// SPDX-License-Identifier: GPL-2.0-only

import java.util.ArrayList;
import java.util.List;

/**
 * Spells out the numbers below its argument, and prints their sum. Most numerals are read back at
 * once and die. A few are published, and read back at the end. It needs only java.base.
 */
final class Numerals {
    private static final int KEEP_ONE_IN = 1000;
    private static final List<String> KEPT = new ArrayList<>();

    private Numerals() {}

    public static void main(String[] args) {
        int count = Integer.parseInt(args[0]);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            String numeral = Integer.toString(i);
            if (i % KEEP_ONE_IN == 0) {
                KEPT.add(numeral);
            } else {
                sum += Integer.parseInt(numeral);
            }
        }
        System.gc();
        for (String numeral : KEPT) {
            sum += Integer.parseInt(numeral);
        }
        System.out.println("sum: " + sum);
    }
}
