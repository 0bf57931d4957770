// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import org.numagen.bench.UserError;
import org.numagen.bench.report.HtmlReport;
import org.numagen.bench.report.LoadPlot;
import org.numagen.bench.report.TerminalReport;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.ResultsFile;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Reports on stored results, finished or not. */
@Command(name = "report", description = "Print the tables of a results file, and write its page.")
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A results file from any of the other commands.")
    private Path file;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Where the page goes (default: beside the results).")
    private Path page;

    @Option(
            names = "--svg",
            paramLabel = "FILE",
            description = "Also write the plot of p99.9 against load, from the results of load.")
    private Path plot;

    @Spec private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Results results = ResultsFile.read(file);
        Path target = Objects.requireNonNullElse(page, ResultsFile.sibling(file, ".html"));
        requireOtherFile("--html", target);
        if (plot != null) {
            writePlot(results);
        }
        TerminalReport.print(results, spec.commandLine().getOut());
        HtmlReport.write(results, target);
        spec.commandLine().getErr().printf("%nPage: %s%n", target);
        return 0;
    }

    private void writePlot(Results results) throws IOException {
        requireOtherFile("--svg", plot);
        String svg =
                LoadPlot.svg(results)
                        .orElseThrow(
                                () ->
                                        new UserError(
                                                "--svg needs results of 'load', and %s has none",
                                                file));
        Files.createDirectories(plot.toAbsolutePath().getParent());
        Files.writeString(plot, svg + "\n");
    }

    private void requireOtherFile(String option, Path target) throws IOException {
        if (Files.exists(target) && Files.isSameFile(target, file)) {
            throw new UserError("%s %s would overwrite the results", option, target);
        }
    }
}
