// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A full pause unloads a class, compiled code and all, but not while a private
 *      instance lives
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestClassUnloading
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Heap;
import numagen.testlib.Tier;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

public class TestClassUnloading {
    private static final String NAME = "TestClassUnloading$Unloadable";

    public static final class Unloadable implements Runnable {
        private static final Object CONSTANT = new Object();

        @Override
        public void run() {
            CONSTANT.hashCode();
        }
    }

    public static void main(String[] args) throws Throwable {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        Runnable instance = loadAndCompile();
        Heap.minor();
        Heap.youngPause();
        System.gc();
        assertTrue(whiteBox.isClassAlive(NAME), "the class of a live instance is loaded");
        instance.run();

        instance = null;
        System.gc();
        assertFalse(whiteBox.isClassAlive(NAME), "the class is still loaded");
    }

    private static Runnable loadAndCompile() throws Throwable {
        URL[] path = {Path.of(System.getProperty("test.classes")).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            Class<?> type = loader.loadClass(NAME);
            Runnable instance = (Runnable) type.getConstructor().newInstance();
            Tier.C2.prepare(type.getMethod("run"), instance::run);
            return instance;
        }
    }
}
