// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import j2html.TagCreator;
import j2html.tags.ContainerTag;
import j2html.tags.DomContent;

import org.numagen.bench.results.Cell;
import org.numagen.bench.results.Results;
import org.numagen.bench.results.Run;
import org.numagen.bench.results.Step;
import org.numagen.jmh.support.Metric;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Plots p99.9 against load, with a panel for each store and a line for each run. It is plain SVG
 * rather than a {@link Chart}, so that it also serves in documents, where no script runs.
 */
public final class LoadPlot {
    /** Those of report.js. Further collectors have them again, dashed. */
    private static final List<String> COLORS =
            List.of(
                    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000",
                    "#999999");

    private static final int COLUMNS = 3;
    private static final int PANEL_WIDTH = 320;
    private static final int PANEL_HEIGHT = 270;
    private static final int LEFT = 60;
    private static final int RIGHT = 300;
    private static final int TOP = 30;
    private static final int BOTTOM = 220;
    private static final int LEGEND_LINE = 20;
    private static final int MOST_LOAD_TICKS = 5;

    private final List<Contest> contests;
    private final List<String> contenders;
    private final double limitMillis;

    // All panels span the same powers of ten of a millisecond.
    private final int lowestPower;
    private final int highestPower;

    private LoadPlot(Results results, double limitSeconds) {
        contests = Contest.underLoads(results);
        contenders = Contest.contenders(results);
        limitMillis = limitSeconds * 1e3;
        DoubleSummaryStatistics millis =
                steps(results.cells()).mapToDouble(LoadPlot::millis).summaryStatistics();
        millis.accept(limitMillis);
        lowestPower = (int) Math.floor(Math.log10(millis.getMin()));
        highestPower = (int) Math.floor(Math.log10(millis.getMax())) + 1;
    }

    /** Empty unless a run has offered loads. */
    public static Optional<String> svg(Results results) {
        return LoadTables.limitSeconds(results)
                .map(limit -> new LoadPlot(results, limit).draw().render());
    }

    /** The legend takes the place after the last panel. */
    private DomContent draw() {
        int places = contests.size() + 1;
        int width = Math.min(places, COLUMNS) * PANEL_WIDTH;
        int height =
                Math.max(
                        Math.ceilDiv(places, COLUMNS) * PANEL_HEIGHT,
                        contests.size() / COLUMNS * PANEL_HEIGHT
                                + TOP
                                + (contenders.size() + 1) * LEGEND_LINE);
        ContainerTag<?> svg =
                element(
                        "svg",
                        "xmlns",
                        "http://www.w3.org/2000/svg",
                        "width",
                        width,
                        "viewBox",
                        "0 0 " + width + " " + height,
                        "font-family",
                        "sans-serif",
                        "font-size",
                        12);
        svg.with(element("title").withText("The p99.9 of requests against load"));
        svg.with(element("rect", "width", width, "height", height, "fill", "#fff"));
        for (int i = 0; i < places; i++) {
            String shift =
                    "translate("
                            + i % COLUMNS * PANEL_WIDTH
                            + " "
                            + i / COLUMNS * PANEL_HEIGHT
                            + ")";
            svg.with(
                    element("g", "transform", shift)
                            .with(i < contests.size() ? panel(contests.get(i)) : legend()));
        }
        return svg;
    }

    private List<DomContent> panel(Contest contest) {
        double heaviest =
                steps(contest.cells().stream())
                        .mapToDouble(step -> step.get(Metric.OFFERED_RATE))
                        .reduce(1, Math::max);
        double tick = roundedUp(heaviest / MOST_LOAD_TICKS);
        int ticks = (int) Math.ceil(heaviest / tick);
        List<DomContent> parts = new ArrayList<>();
        parts.add(
                text((LEFT + RIGHT) / 2, TOP - 12, "middle", contest.label())
                        .attr("font-weight", "bold"));
        parts.add(text((LEFT + RIGHT) / 2, BOTTOM + 34, "middle", "Thousand requests per second"));
        parts.add(
                text(-(TOP + BOTTOM) / 2, 14, "middle", "p99.9 (ms)")
                        .attr("transform", "rotate(-90)"));
        for (int power = lowestPower; power <= highestPower; power++) {
            double millis = Math.pow(10, power);
            parts.add(rule(y(millis), RIGHT).attr("stroke", "#ddd"));
            parts.add(text(LEFT - 6, y(millis) + 4, "end", plain(millis)));
        }
        for (int i = 0; i <= ticks; i++) {
            parts.add(text(x((double) i / ticks), BOTTOM + 17, "middle", plain(i * tick / 1e3)));
        }
        parts.add(asLimit(rule(y(limitMillis), RIGHT)));
        for (Cell cell : contest.cells()) {
            cell.runs()
                    .forEach(
                            run ->
                                    parts.add(
                                            curve(
                                                    cell.configuration().contender(),
                                                    run,
                                                    ticks * tick)));
        }
        return parts;
    }

    private DomContent curve(String contender, Run run, double axisEnd) {
        ContainerTag<?> curve = inStyleOf(contender);
        StringJoiner points = new StringJoiner(" ");
        for (Step step : run.stepsByLoad()) {
            int x = x(step.get(Metric.OFFERED_RATE) / axisEnd);
            int y = y(millis(step));
            points.add(x + "," + y);
            curve.with(element("circle", "cx", x, "cy", y, "r", 2.5, "stroke", "none"));
        }
        return curve.with(element("polyline", "points", points, "fill", "none"));
    }

    private List<DomContent> legend() {
        List<DomContent> parts = new ArrayList<>();
        int y = TOP;
        for (String contender : contenders) {
            parts.add(inStyleOf(contender).with(rule(y, LEFT + 24)));
            parts.add(text(LEFT + 30, y + 4, "start", contender));
            y += LEGEND_LINE;
        }
        parts.add(asLimit(rule(y, LEFT + 24)));
        parts.add(text(LEFT + 30, y + 4, "start", "The limit of " + plain(limitMillis) + " ms"));
        return parts;
    }

    private ContainerTag<?> inStyleOf(String contender) {
        int index = contenders.indexOf(contender);
        String color = COLORS.get(index % COLORS.size());
        return element(
                "g",
                "stroke",
                color,
                "fill",
                color,
                "stroke-width",
                2,
                "stroke-dasharray",
                index < COLORS.size() ? "none" : "6 3");
    }

    private static DomContent asLimit(DomContent line) {
        return element("g", "stroke", "#000", "stroke-dasharray", "2 3").with(line);
    }

    private static int x(double shareOfAxis) {
        return (int) Math.round(LEFT + shareOfAxis * (RIGHT - LEFT));
    }

    private int y(double millis) {
        double share = (Math.log10(millis) - lowestPower) / (highestPower - lowestPower);
        return (int) Math.round(BOTTOM - share * (BOTTOM - TOP));
    }

    /** To one, two or five times a power of ten. */
    private static double roundedUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(1, 2, 5)
                .map(digit -> digit * power)
                .filter(round -> round >= value)
                .findFirst()
                .orElse(10 * power);
    }

    private static String plain(double number) {
        return new BigDecimal(number, new MathContext(6)).stripTrailingZeros().toPlainString();
    }

    private static Stream<Step> steps(Stream<Cell> cells) {
        return cells.flatMap(cell -> cell.runs().stream())
                .flatMap(run -> run.stepsByLoad().stream());
    }

    private static double millis(Step step) {
        return step.get(Metric.LATENCY_P999) * 1e3;
    }

    private static ContainerTag<?> rule(int y, int right) {
        return element("line", "x1", LEFT, "y1", y, "x2", right, "y2", y);
    }

    private static ContainerTag<?> text(int x, int y, String anchor, String content) {
        return element("text", "x", x, "y", y, "text-anchor", anchor).withText(content);
    }

    /** The attributes are names and values in turn. */
    private static ContainerTag<?> element(String name, Object... attributes) {
        ContainerTag<?> element = TagCreator.tag(name);
        for (int i = 0; i < attributes.length; i += 2) {
            element.attr((String) attributes[i], attributes[i + 1]);
        }
        return element;
    }
}
