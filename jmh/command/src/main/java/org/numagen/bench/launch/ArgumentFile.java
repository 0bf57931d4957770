// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the files of options that {@code java} takes as {@code @file} or {@code -XX:VMOptionsFile}.
 */
final class ArgumentFile {
    /** A comment, or a word: bare characters and quoted stretches, the latter with escapes. */
    private static final Pattern TOKEN =
            Pattern.compile(
                    "#.*|(?:[^\\s\"'#]++|\"(?s:[^\"\\\\]++|\\\\.)*+\"|'(?s:[^'\\\\]++|\\\\.)*+')++");

    private static final Pattern QUOTED =
            Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\R\\s*|(.))");
    private static final Map<String, String> CONTROLS =
            Map.of("n", "\n", "r", "\r", "t", "\t", "f", "\f");

    private ArgumentFile() {}

    static List<String> read(Path file) throws IOException {
        UserError.unlessFile(file, "the argument file");
        return TOKEN.matcher(Logs.read(file))
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("#"))
                .map(word -> QUOTED.matcher(word).replaceAll(ArgumentFile::unquote))
                .toList();
    }

    private static String unquote(MatchResult quoted) {
        String content = Objects.requireNonNullElse(quoted.group(1), quoted.group(2));
        return Matcher.quoteReplacement(ESCAPE.matcher(content).replaceAll(ArgumentFile::unescape));
    }

    private static String unescape(MatchResult escape) {
        String character = Objects.requireNonNullElse(escape.group(1), ""); // None at a line's end.
        return Matcher.quoteReplacement(CONTROLS.getOrDefault(character, character));
    }
}
