// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import org.numagen.jmh.support.Noise;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The document that Jackson, Tomcat and Xalan work on. */
public record Order(int id, String customer, Map<String, String> notes, List<Line> lines) {
    /** One product in an order. */
    public record Line(String product, int quantity, long cents, List<String> tags) {}

    static Order generate(int id, int lineCount) {
        SplittableRandom random = Noise.at(0, id);
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < lineCount; i++) {
            lines.add(
                    new Line(
                            "product-" + random.nextInt(100_000),
                            random.nextInt(1, 20),
                            random.nextLong(100, 100_000),
                            List.of("aisle-" + random.nextInt(40), "shelf-" + random.nextInt(8))));
        }
        return new Order(
                id,
                "customer-" + random.nextInt(10_000),
                Map.of("delivery", "door " + random.nextInt(100)),
                lines);
    }

    static List<Order> generateAll(int count, int lineCount) {
        return IntStream.range(0, count).mapToObj(id -> generate(id, lineCount)).toList();
    }

    String toXml() {
        StringBuilder xml = new StringBuilder("<order customer=\"" + customer + "\">");
        for (Line line : lines) {
            xml.append("<line quantity=\"" + line.quantity + "\" cents=\"" + line.cents + "\">");
            xml.append("<product>" + line.product + "</product>");
            line.tags.forEach(tag -> xml.append("<tag>" + tag + "</tag>"));
            xml.append("</line>");
        }
        return xml.append("</order>").toString();
    }
}
