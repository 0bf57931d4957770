// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.numagen.jmh.support.Metric;

import java.util.Map;
import java.util.concurrent.locks.LockSupport;

@Timeout(60)
class LoadGeneratorTest {
    @Test
    void aStepWithinTheLimitServesAllItsRequestsHoweverShortItsTime() {
        try (LoadGenerator generator = new LoadGenerator(_ -> "", 1, 3600, 1e-6, 500)) {
            assertEquals(500, generator.offer(10_000).metrics().get(Metric.OPERATIONS));
        }
    }

    @Test
    void anOverloadCountsTheWaitAndEndsEarly() {
        Store slow =
                _ -> {
                    long end = System.nanoTime() + 1_000_000;
                    while (System.nanoTime() < end) {
                        LockSupport.parkNanos(1_000_000);
                    }
                    return "";
                };
        try (LoadGenerator generator = new LoadGenerator(slow, 1, 1e-4, 1e-6, 100_000)) {
            Map<Metric, Double> metrics = generator.offer(1e6).metrics();
            assertEquals(101, metrics.get(Metric.OPERATIONS));
            assertTrue(metrics.get(Metric.LATENCY_P999) >= 0.1, metrics.toString());
        }
    }
}
