// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import com.fasterxml.jackson.databind.ObjectMapper;

import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Writes an order as JSON and reads it back. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class JacksonRoundTrip extends MeteredBenchmark {
    private static final int ORDERS = 64;

    /** Lines per order. */
    @Param("100")
    public int size;

    private final ObjectMapper mapper = new ObjectMapper();
    private List<Order> orders;

    @Setup
    public void generate() {
        orders = Order.generateAll(ORDERS, size);
    }

    @Benchmark
    public void run() throws IOException {
        Order order = orders.get(ThreadLocalRandom.current().nextInt(ORDERS));
        Order copy = mapper.readValue(mapper.writeValueAsBytes(order), Order.class);
        WrongAnswer.unless(order.equals(copy), "an order changed on its way through JSON");
    }
}
