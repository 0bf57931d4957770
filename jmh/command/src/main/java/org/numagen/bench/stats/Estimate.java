// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.stats;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

import java.util.Arrays;

/** A value with its 95% confidence interval. From a single run the bounds are NaN. */
public record Estimate(double value, double low, double high) {
    private static final double CONFIDENCE = 0.95;

    /** The arithmetic mean, with Student's interval. */
    public static Estimate mean(double[] values) {
        DescriptiveStatistics sample = new DescriptiveStatistics(values);
        double margin = Double.NaN;
        if (values.length > 1) {
            double t =
                    new TDistribution(null, values.length - 1)
                            .inverseCumulativeProbability((1 + CONFIDENCE) / 2);
            margin = t * sample.getStandardDeviation() / Math.sqrt(values.length);
        }
        return new Estimate(sample.getMean(), sample.getMean() - margin, sample.getMean() + margin);
    }

    /**
     * The geometric mean of the ratios round by round. Pairing cancels whatever slowed the machine
     * for a whole round. The values must be positive.
     */
    public static Estimate ratio(double[] numerators, double[] denominators) {
        double[] logs = new double[Math.min(numerators.length, denominators.length)];
        Arrays.setAll(logs, round -> Math.log(numerators[round] / denominators[round]));
        Estimate mean = mean(logs);
        return new Estimate(Math.exp(mean.value), Math.exp(mean.low), Math.exp(mean.high));
    }

    public boolean hasInterval() {
        return !Double.isNaN(low);
    }
}
