// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.plan.Collector;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads option values that have a range or a unit. */
final class Converters {
    private Converters() {}

    /** A whole number from one up. */
    static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return Integer.valueOf(
                    match("0*([1-9]\\d{0,7})", text, "a positive whole number").group(1));
        }
    }

    /** A size as for -Xmx, in megabytes. */
    static final class Heap implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            Matcher size =
                    match("(?i)([1-9]\\d{0,5})([mg])b?", text, "a heap size such as 512m or 4g");
            return Integer.parseInt(size.group(1))
                    * (size.group(2).equalsIgnoreCase("g") ? 1024 : 1);
        }
    }

    /** A multiple of a minimum heap. */
    static final class Factor implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Double.valueOf(
                    match("[1-9]\\d{0,2}(\\.\\d+)?", text, "a factor of 1 or more, such as 2.5")
                            .group());
        }
    }

    /** A value of -XX:NumaGenPlacement. */
    static final class Placement implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return match(
                            "local|interleave|node:\\d+|remote|kernel",
                            text,
                            "local, interleave, node:N, remote or kernel")
                    .group();
        }
    }

    /** A collector by the name that reports give it. */
    static final class CollectorName implements ITypeConverter<Collector>, Iterable<String> {
        @Override
        public Collector convert(String text) {
            for (Collector collector : Collector.ALL) {
                if (collector.toString().equalsIgnoreCase(text)) {
                    return collector;
                }
                // Control@peer is not Parallel: lockstep makes it a copy of another collector.
                if (!collector.equals(Collector.CONTROL)
                        && collector.ofPeerJdk().label().equalsIgnoreCase(text)) {
                    return collector.ofPeerJdk();
                }
            }
            throw new TypeConversionException(
                    "'"
                            + text
                            + "' is not one of "
                            + Collector.ALL
                            + ". All but Control may end in @peer.");
        }

        @Override
        public Iterator<String> iterator() {
            return Collector.ALL.stream().map(Collector::label).iterator();
        }
    }

    private static Matcher match(String pattern, String text, String expected) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        if (!matcher.matches()) {
            throw new TypeConversionException("'" + text + "' is not " + expected);
        }
        return matcher;
    }
}
