// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A marking unloads a class and its code, but not while a young instance lives, and the
 *      thresholds of the metaspace and the code cache start one
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenLocalHeaps=always TestConcurrentUnloading steps
 * @run main/othervm -Xmx64m -XX:MetaspaceSize=8m -Xlog:gc:gc.log TestConcurrentUnloading metaspace
 * @run main/othervm -Xmx64m -XX:SweeperThreshold=0.1 -Xlog:gc:gc.log TestConcurrentUnloading code
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Tier;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

public class TestConcurrentUnloading {
    private static final String NAME = "TestConcurrentUnloading$Unloadable";

    private static Runnable instance;
    private static WeakReference<Class<?>> type;

    public static final class Unloadable implements Runnable {
        private static final Object CONSTANT = new Object();

        @Override
        public void run() {
            CONSTANT.hashCode();
        }
    }

    public static void main(String[] args) throws Throwable {
        switch (args[0]) {
            case "steps" -> inSteps();
            case "metaspace" -> byThreshold("Metadata GC Threshold");
            default -> byThreshold("CodeCache GC Threshold");
        }
    }

    private static void inSteps() throws Throwable {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        try (Marking marking = new Marking()) {
            load();
            Tier.C2.prepare(type.get().getMethod("run"), () -> instance.run());
            Heap.fullPause();
            instance = null;

            marking.markAll();
            instance = (Runnable) type.get().getConstructor().newInstance();
            marking.scrub();
            marking.evacuate();
            assertTrue(whiteBox.isClassAlive(NAME), "the class of a new instance is loaded");
            instance.run();

            instance = null;
            marking.collect();
            assertFalse(whiteBox.isClassAlive(NAME), "the class is still loaded");
        }
    }

    private static void byThreshold(String cause) throws Throwable {
        Counters start = Counters.read();
        String line = "Pause Young \\(Concurrent Start\\) \\(" + cause + "\\)";
        while (ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() == 0
                || GcLog.find(line).isEmpty()) {
            for (int i = 0; i < 100; i++) {
                load();
            }
            assertEquals(0L, start.fullPausesSince(), "full pauses");
        }
    }

    private static void load() throws Throwable {
        URL[] path = {Path.of(System.getProperty("test.classes")).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            instance = (Runnable) loader.loadClass(NAME).getConstructor().newInstance();
            type = new WeakReference<>(instance.getClass());
        }
    }
}
