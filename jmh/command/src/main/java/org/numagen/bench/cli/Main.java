// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** The entry point of {@code numagen-bench}. */
@Command(
        name = "numagen-bench",
        description = "Compares NumaGen with the stock collectors.",
        subcommands = {
            RunCommand.class,
            LoadCommand.class,
            TargetsCommand.class,
            CompareCommand.class,
            DacapoCommand.class,
            ReportCommand.class
        },
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {
            "0:Every run gave a result or was skipped.",
            "1:A run failed, crashed, timed out or gave a wrong answer.",
            "2:The options or a file are wrong."
        })
public final class Main {
    static final int RUN_FAILED = 1;
    static final int USER_ERROR = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(
                execute(
                        new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                        new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                        args));
    }

    /** Reports go to {@code out}; progress and errors go to {@code err}. */
    static int execute(PrintWriter out, PrintWriter err, String... args) {
        return parser().setOut(out).setErr(err).execute(args);
    }

    static CommandLine parser() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false) // An @file belongs to the user's java command.
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler(Main::explainOptions)
                .setExecutionExceptionHandler(Main::explainFailure);
    }

    private static int explainOptions(ParameterException e, String[] args) {
        CommandLine command = e.getCommandLine();
        if (args.length == 0) {
            command.usage(command.getErr());
        } else {
            command.getErr()
                    .printf(
                            "numagen-bench: %s%nSee '%s --help'.%n",
                            e.getMessage(), command.getCommandSpec().qualifiedName());
        }
        return USER_ERROR;
    }

    private static int explainFailure(Exception e, CommandLine command, ParseResult parsed)
            throws Exception {
        String cause =
                switch (e) {
                    case UserError _ -> e.getMessage();
                    case AccessDeniedException _ -> e.getMessage() + ": permission denied";
                    case NoSuchFileException _ -> e.getMessage() + ": no such file or directory";
                    case FileAlreadyExistsException _ -> e.getMessage() + ": a file is in the way";
                    case IOException _ -> e.getMessage();
                    default -> throw e;
                };
        command.getErr().println("numagen-bench: " + cause);
        return USER_ERROR;
    }
}
