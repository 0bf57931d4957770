// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import org.apache.xalan.processor.TransformerFactoryImpl;
import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

import javax.xml.transform.Templates;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

/** Turns an order into an invoice, with one stylesheet that all threads share. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class XalanTransform extends MeteredBenchmark {
    private static final int ORDERS = 16;
    private static final String STYLESHEET =
            """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:output method="xml" omit-xml-declaration="yes"/>
              <xsl:template match="order">
                <invoice to="{@customer}">
                  <xsl:apply-templates select="line[@quantity &gt; 2]">
                    <xsl:sort select="@cents" data-type="number"/>
                  </xsl:apply-templates>
                  <items><xsl:value-of select="sum(line/@quantity)"/></items>
                </invoice>
              </xsl:template>
              <xsl:template match="line">
                <row cost="{@quantity * @cents}">
                  <xsl:value-of select="concat(substring-after(product, '-'), ' in ', tag[1])"/>
                </row>
              </xsl:template>
            </xsl:stylesheet>
            """;

    /** Lines per order. */
    @Param("200")
    public int size;

    private Templates stylesheet;
    private List<Job> jobs;

    private record Job(String order, String expectedInvoice) {}

    @Setup
    public void compile() throws TransformerException {
        stylesheet =
                new TransformerFactoryImpl()
                        .newTemplates(new StreamSource(new StringReader(STYLESHEET)));
        jobs =
                Order.generateAll(ORDERS, size).stream()
                        .map(order -> new Job(order.toXml(), invoice(order)))
                        .toList();
    }

    @Benchmark
    public void run() throws TransformerException {
        Job job = jobs.get(ThreadLocalRandom.current().nextInt(ORDERS));
        StringWriter invoice = new StringWriter();
        stylesheet
                .newTransformer()
                .transform(
                        new StreamSource(new StringReader(job.order)), new StreamResult(invoice));
        WrongAnswer.unless(
                invoice.toString().equals(job.expectedInvoice),
                "an invoice differs from its order");
    }

    /** What the stylesheet does, without XSLT. */
    private static String invoice(Order order) {
        String rows =
                order.lines().stream()
                        .filter(line -> line.quantity() > 2)
                        .sorted(Comparator.comparingLong(Order.Line::cents))
                        .map(XalanTransform::row)
                        .collect(Collectors.joining());
        int items = order.lines().stream().mapToInt(Order.Line::quantity).sum();
        return "<invoice to=\"%s\">%s<items>%s</items></invoice>"
                .formatted(order.customer(), rows, items);
    }

    private static String row(Order.Line line) {
        String number = line.product().split("-")[1];
        return "<row cost=\"%s\">%s in %s</row>"
                .formatted(line.quantity() * line.cents(), number, line.tags().getFirst());
    }
}
