// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.instrumentation.runtimemetrics.java8.RuntimeMetrics;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;

import java.util.HashMap;
import java.util.Map;

/**
 * Usage: OpenTelemetryCheck YOUNG_BEAN FULL_BEAN. Without local collections and markings, each
 * sample of jvm.gc.duration is a pause.
 */
public final class OpenTelemetryCheck {
    private static final AttributeKey<String> NAME = AttributeKey.stringKey("jvm.gc.name");

    private OpenTelemetryCheck() {}

    public static void main(String[] args) throws Exception {
        InMemoryMetricReader reader = InMemoryMetricReader.create();
        SdkMeterProvider meters = SdkMeterProvider.builder().registerMetricReader(reader).build();
        RuntimeMetrics.create(OpenTelemetrySdk.builder().setMeterProvider(meters).build());

        // No pause comes by itself just after this one.
        Notifications notifications = new Notifications();
        System.gc();
        notifications.await();
        Map<String, Long> before = samples(reader);
        long youngBefore = Pauses.count(args[0]);

        Pauses.main(args);
        notifications.await();
        Map<String, Long> added = samples(reader);
        before.forEach((name, count) -> added.merge(name, -count, Long::sum));
        long young = Pauses.count(args[0]) - youngBefore;
        assertTrue(young > 0, "there were young pauses");
        assertEquals(Map.of(args[0], young, args[1], 1L), added);
    }

    private static Map<String, Long> samples(InMemoryMetricReader reader) {
        Map<String, Long> samples = new HashMap<>();
        for (MetricData metric : reader.collectAllMetrics()) {
            if (metric.getName().equals("jvm.gc.duration")) {
                for (HistogramPointData point : metric.getHistogramData().getPoints()) {
                    samples.merge(point.getAttributes().get(NAME), point.getCount(), Long::sum);
                }
            }
        }
        return samples;
    }
}
