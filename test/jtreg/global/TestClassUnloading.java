// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A full pause unloads a class, compiled code and all, but not while a private
 *      instance lives. It frees the locks of the methods' profiles too
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k -XX:NativeMemoryTracking=summary TestClassUnloading
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.lib.process.OutputAnalyzer;
import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Heap;
import numagen.testlib.Jcmd;
import numagen.testlib.Tier;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class TestClassUnloading {
    private static final String NAME = "TestClassUnloading$Unloadable";
    private static final int COPIES = 50;

    public static final class Unloadable implements Runnable {
        private static final Object CONSTANT = new Object();

        @Override
        public void run() {
            CONSTANT.hashCode();
        }
    }

    public static void main(String[] args) throws Throwable {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        Runnable instance = load(Tier.C2);
        Heap.minor();
        Heap.youngPause();
        System.gc();
        assertTrue(whiteBox.isClassAlive(NAME), "the class of a live instance is loaded");
        instance.run();

        instance = null;
        System.gc();
        assertFalse(whiteBox.isClassAlive(NAME), "the class is still loaded");

        assertGT(locksFreed(Tier.C2), locksFreed(Tier.INTERPRETER) + COPIES / 2, "locks freed");
    }

    private static long locksFreed(Tier tier) throws Throwable {
        List<Runnable> copies = new ArrayList<>();
        while (copies.size() < COPIES) {
            copies.add(load(tier));
        }
        long before = locks();
        copies.clear();
        System.gc();
        return before - locks();
    }

    private static long locks() {
        OutputAnalyzer summary = new OutputAnalyzer(Jcmd.run("VM.native_memory summary"));
        return Long.parseLong(summary.firstMatch("Synchronization .*\\n[^#]*#(\\d+)", 1));
    }

    private static Runnable load(Tier tier) throws Throwable {
        URL[] path = {Path.of(System.getProperty("test.classes")).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            Class<?> type = loader.loadClass(NAME);
            Runnable instance = (Runnable) type.getConstructor().newInstance();
            tier.prepare(type.getMethod("run"), instance::run);
            return instance;
        }
    }
}
