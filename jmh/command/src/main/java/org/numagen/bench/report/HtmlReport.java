// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.div;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.li;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.script;
import static j2html.TagCreator.section;
import static j2html.TagCreator.style;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;

import com.fasterxml.jackson.databind.ObjectMapper;

import j2html.tags.DomContent;

import org.numagen.bench.results.Results;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Writes a report as one page that loads nothing. Only our own markup goes in unescaped; a chart's
 * data travels in an attribute, never inside a script.
 */
public final class HtmlReport {
    private static final String ECHARTS =
            "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
    private static final ObjectMapper JSON = new ObjectMapper();

    private HtmlReport() {}

    public static void write(Results results, Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(
                file, document(html(pageHead(results), pageBody(results)).withLang("en")));
    }

    private static DomContent pageHead(Results results) throws IOException {
        return head(
                meta().withCharset("utf-8"),
                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                title(results.title()),
                style(rawHtml(resource("report.css"))));
    }

    private static DomContent pageBody(Results results) throws IOException {
        return body(
                h1(results.title()),
                ul(each(Circumstances.of(results), line -> li(line))).withClass("circumstances"),
                div(each(Verdict.sentences(results), line -> p(line))).withClass("verdict"),
                div(rawHtml(LoadPlot.svg(results).orElse(""))).withClass("loads"),
                div(each(new Charts(results).all(), HtmlReport::render)).withClass("charts"),
                each(new Tables(results).all(), HtmlReport::render),
                script(rawHtml(resource(ECHARTS))),
                script(rawHtml(resource("report.js"))));
    }

    private static DomContent render(Chart chart) {
        return figure(
                        figcaption(chart.title()),
                        div().withData("chart", JSON.valueToTree(chart).toString()),
                        ul(each(chart.problems(), line -> li(line))).withClass("problems"))
                .withClass(chart.kind().name().toLowerCase(Locale.ROOT));
    }

    private static DomContent render(Table table) {
        return section(
                h2(table.title()),
                p(table.note()),
                table(
                        thead(tr(each(table.header(), name -> th(name)))),
                        tbody(each(table.rows(), row -> tr(each(row, cell -> td(cell)))))));
    }

    private static String resource(String name) throws IOException {
        try (InputStream stream = HtmlReport.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
