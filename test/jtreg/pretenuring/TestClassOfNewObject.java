// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An object that is born marked keeps its class loaded
 * @run main/othervm -Xbatch -Xmx128m -XX:+NumaGenStressBirthplaces TestClassOfNewObject
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.Supplier;

public class TestClassOfNewObject {
    private static final String NAME = "TestClassOfNewObject$Unloadable";

    private static Object instance;
    private static WeakReference<Supplier<?>> factory;

    public static final class Unloadable implements Supplier<Object> {
        @Override
        public Object get() {
            return new Unloadable();
        }
    }

    public static void main(String[] args) throws Throwable {
        check(TestClassOfNewObject::allocateOld);
        check(() -> Threads.runAll(1, index -> allocateOld()));
    }

    private static void check(Tier.Call allocation) throws Throwable {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        try (Marking marking = new Marking()) {
            load();
            Heap.fullPause();
            instance = null;

            marking.markAll();
            allocation.run();
            marking.scrub();
            marking.evacuate();
            assertTrue(whiteBox.isClassAlive(NAME), "the class of a new instance is loaded");

            instance = null;
            marking.collect();
            assertFalse(whiteBox.isClassAlive(NAME), "the class is still loaded");
        }
    }

    private static void allocateOld() {
        for (int i = 0; instance == null; i++) {
            assertLT(i, 10_000_000, "objects that were born young");
            Object candidate = factory.get().get();
            instance = Heap.isOld(candidate) ? candidate : null;
        }
    }

    private static void load() throws Throwable {
        URL[] path = {Path.of(System.getProperty("test.classes")).toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, null)) {
            Supplier<?> first = (Supplier<?>) loader.loadClass(NAME).getConstructor().newInstance();
            Tier.C2.prepare(first.getClass().getMethod("get"), first::get);
            instance = first;
            factory = new WeakReference<>(first);
        }
    }
}
