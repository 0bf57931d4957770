// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import org.numagen.bench.UserError;
import org.numagen.jmh.support.IterationMeter;
import org.numagen.jmh.support.Metric;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Puts our meter into DaCapo's harness, so that only the timed part of an iteration counts. */
record DacapoCallback(Path directory) {
    private static final String CLASS_NAME = "MeteringCallback";

    /** These are copied out, since the libraries in our jar would clash with DaCapo's. */
    private static final List<String> METER_CLASSES =
            List.of(
                    "CollectorThreads",
                    "IterationMeter",
                    "Metric",
                    "NumaGenCounters",
                    "ProcFile",
                    "ResourceUse",
                    "Turns");

    private Path classes() {
        return directory.resolve("callback");
    }

    private Path metricsFile() {
        return directory.resolve("metrics.properties");
    }

    /** Turns the arguments of {@code java} that run the harness into those that also meter it. */
    List<String> addTo(List<String> arguments, JavaHome javaHome)
            throws IOException, InterruptedException {
        List<String> metered = new ArrayList<>(arguments);
        int jarIndex = arguments.indexOf("-jar") + 1;
        Path jar = Path.of(arguments.get(jarIndex));
        compile(javaHome, jar);
        metered.set(jarIndex, wrap(jar).toString());
        metered.addAll(jarIndex + 1, List.of("-c", CLASS_NAME));
        metered.addFirst("-D" + IterationMeter.FILE + "=" + metricsFile());
        return metered;
    }

    /**
     * DaCapo is in no Maven repository, so the subclass of its callback cannot be built earlier.
     */
    private void compile(JavaHome javaHome, Path jar) throws IOException, InterruptedException {
        for (String name : METER_CLASSES) {
            Directories.copyClass(IterationMeter.class.getPackageName() + "." + name, classes());
        }
        Path source = classes().resolve(CLASS_NAME + ".java");
        try (InputStream text = DacapoCallback.class.getResourceAsStream(CLASS_NAME + ".java")) {
            Files.copy(text, source);
        }
        Process javac =
                new ProcessBuilder(
                                javaHome.java(),
                                "-m",
                                "jdk.compiler/com.sun.tools.javac.Main",
                                "-proc:none",
                                "-cp",
                                classes() + ":" + jar,
                                source.toString())
                        .redirectErrorStream(true)
                        .start();
        String output = javac.inputReader().readAllAsString();
        if (javac.waitFor() != 0) {
            throw new UserError("%s does not have the harness of DaCapo 23.11:%n%s", jar, output);
        }
    }

    /**
     * The callback has to share the harness's class loader, and -cp would lose the jar's manifest.
     */
    private Path wrap(Path jar) throws IOException {
        Path wrapper = directory.resolve("metered.jar");
        try (JarFile original = new JarFile(jar.toFile())) {
            Manifest manifest = original.getManifest();
            manifest.getMainAttributes()
                    .put(Attributes.Name.CLASS_PATH, jar.toUri() + " " + classes().toUri());
            new JarOutputStream(Files.newOutputStream(wrapper), manifest).close();
        }
        return wrapper;
    }

    Map<Metric, Double> metrics() throws IOException {
        Properties byName = new Properties();
        try (Reader file = Files.newBufferedReader(metricsFile())) {
            byName.load(file);
        }
        Map<Metric, Double> metrics = new EnumMap<>(Metric.class);
        byName.forEach(
                (name, value) ->
                        metrics.put(Metric.valueOf((String) name), Double.valueOf((String) value)));
        return metrics;
    }
}
