// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.apache.commons.math3.stat.descriptive.rank.Median;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Takes the median minor collection from NumaGen's log, since its counters give only the mean. */
final class MinorLog {
    private static final String NAME = "local.log";
    private static final Pattern MINOR =
            Pattern.compile("^Minor\\b.* (\\d+[.,]\\d+)ms$", Pattern.MULTILINE);

    private MinorLog() {}

    static String option(Path directory) {
        return Logs.option("gc+local=debug", directory.resolve(NAME));
    }

    static OptionalDouble medianSeconds(Path directory) throws IOException {
        return medianSeconds(Logs.read(directory.resolve(NAME)));
    }

    /** Empty if there was no minor collection. */
    static OptionalDouble medianSeconds(String log) {
        double[] millis = Logs.numbers(MINOR, log).toArray();
        return millis.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(new Median().evaluate(millis) / 1e3);
    }
}
