// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.plan.Collector;
import org.numagen.bench.results.Configuration;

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

    /** A number above zero, which may have decimals. */
    static final class Positive implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Double.valueOf(
                    match("(?=.*[1-9])\\d{1,6}(\\.\\d{1,6})?", text, "a positive number").group());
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
        private static final String NAME =
                "(?i)(.*?)(?:-([1-9]\\d{0,5})ms)?(" + Configuration.AT_PEER + ")?";

        @Override
        public Collector convert(String text) {
            Matcher name = match(NAME, text, "a collector");
            for (Collector known : Collector.ALL) {
                // Control@peer is not Parallel: lockstep makes it a copy of another collector.
                String given = known.equals(Collector.CONTROL) ? text : name.group(1);
                if (known.label().equalsIgnoreCase(given)) {
                    Collector collector =
                            name.group(2) == null
                                    ? known
                                    : known.withPauseGoal(Integer.parseInt(name.group(2)));
                    return name.group(3) == null ? collector : collector.ofPeerJdk();
                }
            }
            throw new TypeConversionException(
                    "'%s' is not one of %s. All but Control may end in @peer, or have a pause goal, as in G1-10ms@peer."
                            .formatted(text, Collector.ALL));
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
