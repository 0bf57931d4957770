// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A user's arguments to {@code java}, with their choice of collector taken out.
 *
 * @param program the main class, jar, module or source file, and its own arguments
 * @param removed the options that chose a collector, in the arguments or the environment
 */
public record JavaCommand(
        List<String> vmOptions,
        List<String> program,
        Map<String, String> environment,
        List<String> removed) {
    private static final Pattern COLLECTOR_CHOICE =
            Pattern.compile(
                    "(?<!\\S)-XX:[+-]Use(?:Serial|Parallel|G1|Z|Shenandoah|Epsilon|NumaGen)GC(?!\\S)");
    private static final String OPTIONS_FILE = "-XX:VMOptionsFile=";
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final Set<String> OPTIONS_WITH_A_VALUE =
            Set.of(
                    "-cp",
                    "-classpath",
                    "--class-path",
                    "-p",
                    "--module-path",
                    "--upgrade-module-path",
                    "--add-modules",
                    "--limit-modules",
                    "--add-exports",
                    "--add-opens",
                    "--add-reads",
                    "--patch-module",
                    "--enable-native-access",
                    "--source");

    public static JavaCommand parse(List<String> arguments, Map<String, String> inherited)
            throws IOException {
        Deque<String> rest = new ArrayDeque<>(arguments);
        if (!rest.isEmpty() && rest.peek().matches("(.*/)?java")) {
            rest.pop();
        }
        List<String> vmOptions = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        Set<String> filesRead = new HashSet<>();
        String launchMode = null;
        while (!rest.isEmpty() && isOption(rest.peek())) {
            String option = rest.pop();
            if (option.startsWith("@") || option.startsWith(OPTIONS_FILE)) {
                String file = option.substring(option.startsWith("@") ? 1 : OPTIONS_FILE.length());
                if (filesRead.add(file)) {
                    ArgumentFile.read(Path.of(file)).reversed().forEach(rest::push);
                }
            } else if (COLLECTOR_CHOICE.matcher(option).matches()) {
                removed.add(option);
            } else if (List.of("-jar", "-m", "--module").contains(option)) {
                launchMode = option; // More options may come before the name that this announces.
            } else {
                vmOptions.add(option);
                if (OPTIONS_WITH_A_VALUE.contains(option) && !rest.isEmpty()) {
                    vmOptions.add(rest.pop());
                }
            }
        }
        return new JavaCommand(
                vmOptions, program(launchMode, rest), withoutChoice(inherited, removed), removed);
    }

    private static boolean isOption(String argument) {
        return argument.startsWith("@")
                || (argument.startsWith("-") && !argument.startsWith("--module="));
    }

    private static List<String> program(String launchMode, Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new UserError(
                    "the arguments after -- name no main class, jar, module or source file");
        }
        if ("-jar".equals(launchMode)) {
            UserError.unlessFile(Path.of(rest.peek()), "the jar");
        }
        return Stream.concat(Stream.ofNullable(launchMode), rest.stream()).toList();
    }

    private static Map<String, String> withoutChoice(
            Map<String, String> inherited, List<String> removed) {
        Map<String, String> environment = new HashMap<>(inherited);
        for (String variable : OPTION_VARIABLES) {
            environment.computeIfPresent(
                    variable,
                    (_, options) -> {
                        COLLECTOR_CHOICE
                                .matcher(options)
                                .results()
                                .map(MatchResult::group)
                                .forEach(removed::add);
                        String others = COLLECTOR_CHOICE.matcher(options).replaceAll("");
                        return others.isBlank() ? null : others;
                    });
        }
        return environment;
    }

    /** The arguments with more VM options, which come after the user's and so override them. */
    public List<String> arguments(List<String> moreOptions) {
        return Stream.of(vmOptions, moreOptions, program).flatMap(List::stream).toList();
    }

    /** The jar, class, module or source file, without its directory. */
    public String name() {
        String name = program.get(program.getFirst().matches("-jar|-m|--module") ? 1 : 0);
        return name.substring(name.lastIndexOf('/') + 1);
    }
}
