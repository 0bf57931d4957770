// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.stats;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

import java.util.Arrays;
import java.util.List;

/** A value with its 95% confidence interval. From a single run the bounds are NaN. */
public record Estimate(double value, double low, double high) {
    private static final double CONFIDENCE = 0.95;

    /** The arithmetic mean, with Student's interval. */
    public static Estimate mean(double[] values) {
        DescriptiveStatistics sample = new DescriptiveStatistics(values);
        return around(sample.getMean(), sample.getVariance() / values.length, values.length - 1);
    }

    private static Estimate around(double value, double variance, double degreesOfFreedom) {
        double margin = Double.NaN;
        if (degreesOfFreedom > 0) {
            double t =
                    new TDistribution(null, degreesOfFreedom)
                            .inverseCumulativeProbability((1 + CONFIDENCE) / 2);
            margin = t * Math.sqrt(variance);
        }
        return new Estimate(value, value - margin, value + margin);
    }

    /**
     * The geometric mean of the ratios round by round. Pairing cancels whatever slowed the machine
     * for a whole round. The values must be positive.
     */
    public static Estimate ratio(double[] numerators, double[] denominators) {
        return mean(logRatios(numerators, denominators)).exp();
    }

    /** One for each round that both have finished. */
    public static double[] logRatios(double[] numerators, double[] denominators) {
        double[] logs = new double[Math.min(numerators.length, denominators.length)];
        Arrays.setAll(logs, round -> Math.log(numerators[round] / denominators[round]));
        return logs;
    }

    /**
     * The geometric mean of several ratios, each given by its {@link #logRatios}. They weigh alike,
     * however many rounds each has. The degrees of freedom are Welch and Satterthwaite's.
     */
    public static Estimate geometricMean(List<double[]> ratios) {
        double mean = ratios.stream().mapToDouble(StatUtils::mean).average().orElseThrow();
        if (ratios.stream().anyMatch(logs -> logs.length < 2)) {
            return around(mean, 0, 0).exp();
        }
        double variance = 0;
        double uncertainty = 0;
        for (double[] logs : ratios) {
            double share = StatUtils.variance(logs) / logs.length / Math.pow(ratios.size(), 2);
            variance += share;
            uncertainty += share * share / (logs.length - 1);
        }
        return around(mean, variance, variance == 0 ? 1 : variance * variance / uncertainty).exp();
    }

    private Estimate exp() {
        return new Estimate(Math.exp(value), Math.exp(low), Math.exp(high));
    }

    public boolean hasInterval() {
        return !Double.isNaN(low);
    }
}
