// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import org.numagen.bench.stats.Estimate;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes figures for people: three significant digits, and a unit that suits their size. */
public final class Units {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Units() {}

    static String seconds(Estimate time) {
        double value = time.value();
        if (value >= 1 || value == 0) {
            return scaled(time, 1, " s");
        }
        if (value >= 1e-3) {
            return scaled(time, 1e3, " ms");
        }
        return value >= 1e-6 ? scaled(time, 1e6, " µs") : scaled(time, 1e9, " ns");
    }

    static String megabytes(Estimate bytes) {
        return scaled(bytes, 1.0 / (1 << 20), " MB");
    }

    static String percent(Estimate share) {
        return withDecimals(share, 100, 1) + "%";
    }

    static String count(Estimate count) {
        return scaled(count, 1, "");
    }

    static String ratio(Estimate ratio) {
        return ratio(ratio, 2);
    }

    static String ratio(Estimate ratio, int decimals) {
        String value = fixed(ratio.value(), decimals);
        return ratio.hasInterval()
                ? value
                        + " ("
                        + fixed(ratio.low(), decimals)
                        + " to "
                        + fixed(ratio.high(), decimals)
                        + ")"
                : value;
    }

    /** For a duration that is only a forecast. */
    public static String roughly(double seconds) {
        long minutes = Math.round(seconds / 60);
        if (seconds < 90) {
            return Math.round(seconds) + " s";
        }
        return minutes < 90 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }

    private static String scaled(Estimate estimate, double factor, String unit) {
        BigDecimal rounded = BigDecimal.valueOf(estimate.value() * factor).round(THREE_DIGITS);
        int integerDigits = rounded.precision() - rounded.scale();
        int decimals =
                estimate.value() == 0
                        ? 0
                        : Math.max(0, THREE_DIGITS.getPrecision() - integerDigits);
        return withDecimals(estimate, factor, decimals) + unit;
    }

    private static String withDecimals(Estimate estimate, double factor, int decimals) {
        String value = fixed(estimate.value() * factor, decimals);
        return estimate.hasInterval()
                ? value + " ± " + fixed((estimate.high() - estimate.value()) * factor, decimals)
                : value;
    }
}
