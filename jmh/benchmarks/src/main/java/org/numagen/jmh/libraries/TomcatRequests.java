// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import org.apache.catalina.LifecycleException;
import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** HTTP requests over kept-alive loopback connections. Client and server share the VM. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class TomcatRequests extends MeteredBenchmark {
    private static final int ORDERS = 64;

    /** Lines per order. */
    @Param("40")
    public int size;

    private final List<Page> pages = new ArrayList<>();
    private OrderServer server;

    private record Page(URL url, String expectedBody) {}

    @Setup
    public void start(BenchmarkParams params) throws IOException, LifecycleException {
        System.setProperty("http.maxConnections", String.valueOf(params.getThreads()));
        server = new OrderServer();
        for (Order order : Order.generateAll(ORDERS, size)) {
            pages.add(new Page(server.url(order.id(), size), order.toXml()));
        }
    }

    @Benchmark
    public void run() throws IOException {
        Page page = pages.get(ThreadLocalRandom.current().nextInt(ORDERS));
        try (InputStream body = page.url.openConnection(Proxy.NO_PROXY).getInputStream()) {
            String text = new String(body.readAllBytes(), StandardCharsets.UTF_8);
            WrongAnswer.unless(text.equals(page.expectedBody), "a response differs from its order");
        }
    }

    @TearDown
    public void stop() throws LifecycleException {
        server.stop();
    }
}
