// SPDX-License-Identifier: GPL-2.0-only

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Numbers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The text of an escape profile's ranking. */
record Profile(String text) {
    private static final Pattern ROW = Pattern.compile("\\d% +\\d+[BKMG] +\\d+  (.*)");
    private static final String HEADING = "Escape profile: # samples, about #[BKMG] published";

    /** Through the interpreter the copy is a native method. Compiled code has no frame for it. */
    private static final String COPY_FRAME = "(java.lang.System.arraycopy\\(System.java\\) from )?";

    private static final String MAP_FRAME =
            "java.util.concurrent.ConcurrentHashMap.putVal\\(ConcurrentHashMap.java:\\d+\\) from ";

    int samples() {
        return (int) Numbers.read(new OutputAnalyzer(text), HEADING, 1);
    }

    /** The class and place of each row, in order. */
    List<String> places() {
        return ROW.matcher(text).results().map(row -> row.group(1)).toList();
    }

    void assertLeakIsFirst(Leak.Kind kind) throws IOException {
        String jdkFrame =
                switch (kind) {
                    case COPY -> COPY_FRAME;
                    case MAP -> MAP_FRAME;
                    default -> "";
                };
        String place = "Leak." + kind.method + "(Leak.java:" + lineOf(kind.store) + ")";
        assertTrue(
                !places().isEmpty()
                        && places().getFirst()
                                .matches("Leak\\$Order at " + jdkFrame + Pattern.quote(place)),
                place + " comes first in\n" + text);
    }

    /** Checks the form of collapsed stacks and the heaviest of them. Returns their total bytes. */
    static long assertLeakIsHeaviest(Path file, Leak.Kind kind) throws IOException {
        List<String> stacks = Files.readAllLines(file);
        for (String stack : stacks) {
            assertTrue(stack.matches("([^;]+;)+[^; ]+ [1-9]\\d*"), "the form of " + stack);
        }
        String heaviest = stacks.stream().max(Comparator.comparing(Profile::bytesOf)).orElseThrow();
        String frames =
                "Leak.repeat:%d;Leak.step:%d;Leak.%s:%d;"
                        .formatted(
                                lineOf("step(kind, garbageBytes)"),
                                lineOf("-> " + kind.method),
                                kind.method,
                                lineOf(kind.store));
        assertTrue(
                heaviest.matches(".+;" + Pattern.quote(frames) + "(java[^;]+;)*Leak\\$Order \\d+"),
                frames + " is in " + heaviest);
        return stacks.stream().mapToLong(Profile::bytesOf).sum();
    }

    private static long bytesOf(String stack) {
        return Long.parseLong(stack.substring(stack.lastIndexOf(' ') + 1));
    }

    /** The number of the one line of Leak.java that holds the text outside a string. */
    static int lineOf(String code) throws IOException {
        List<String> lines =
                Files.readAllLines(Path.of(System.getProperty("test.src"), "Leak.java"));
        int[] matches =
                IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).contains(code) && !lines.get(i).contains("\""))
                        .toArray();
        assertEquals(1, matches.length, "lines with " + code);
        return matches[0] + 1;
    }
}
