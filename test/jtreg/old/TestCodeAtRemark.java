// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A remark leaves the compiled code unread, unless some has a dead constant, much is
 *      cold, or the compilers lack room
 * @run main/othervm -Xms256m -Xmx256m -XX:NumaGenLocalHeaps=never -Xbatch -XX:+VerifyDuringGC
 *      -Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1 -Xlog:gc+ergo=debug:gc.log
 *      -XX:ReservedCodeCacheSize=32m TestCodeAtRemark
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;
import numagen.testlib.Tier;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;

public class TestCodeAtRemark {
    private static final MethodHandle LASTING = MethodHandles.constant(Object.class, "lasting");
    private static final int ANY_CODE_HEAP = 3;
    private static MethodHandle held;

    /** C2 makes a call site's target a constant of the code, which outlives the next target. */
    static class Early {
        static final MutableCallSite SITE = new MutableCallSite(LASTING);
        static final MethodHandle INVOKER = SITE.dynamicInvoker();

        static Object call() throws Throwable {
            return INVOKER.invokeExact();
        }
    }

    /** Its call site is young, so no barrier marks a target. */
    static class Late {
        static final MutableCallSite SITE = new MutableCallSite(LASTING);
        static final MethodHandle INVOKER = SITE.dynamicInvoker();

        static Object call() throws Throwable {
            return INVOKER.invokeExact();
        }
    }

    public static void main(String[] args) throws Throwable {
        try (Marking marking = new Marking()) {
            WeakReference<MethodHandle> target = newOldTarget();
            compileWith(target, Early.SITE, Tier.method(Early.class, "call"), Early::call);
            marking.collect();
            assertDied(target);

            target = newOldTarget();
            marking.markAll();
            compileWith(target, Late.SITE, Tier.method(Late.class, "call"), Late::call);
            marking.scrub();
            assertDied(target);

            Heap.fullPause();
            marking.collect();
            assertEquals("can stay", lastDecision(1), "the code, when nothing has died");

            long used = codeBytes();
            WhiteBox.getWhiteBox().deoptimizeAll();
            for (int i = 0; i < 3; i++) {
                marking.collect();
            }
            assertLT(codeBytes(), used - 256 * Heap.KB, "the code cache, without its methods");

            Heap.fullPause();
            fillCodeCache();
            marking.collect();
            assertEquals("is unloaded", lastDecision(1), "the code, when its cache is full");
        }
    }

    private static void fillCodeCache() {
        while (WhiteBox.getWhiteBox().allocateCodeBlob(256 * Heap.KB, ANY_CODE_HEAP) != 0) {}
    }

    private static WeakReference<MethodHandle> newOldTarget() {
        held = MethodHandles.constant(Object.class, new Object());
        WeakReference<MethodHandle> target = new WeakReference<>(held);
        Heap.fullPause();
        Heap.fullPause();
        held = null;
        return target;
    }

    private static void compileWith(
            WeakReference<MethodHandle> target, MutableCallSite site, Method method, Tier.Call call)
            throws Throwable {
        site.setTarget(target.get());
        Tier.C2.prepare(method, call);
        site.setTarget(LASTING);
    }

    private static void assertDied(WeakReference<MethodHandle> target) throws Exception {
        assertTrue(target.refersTo(null), "the former target has died");
        assertEquals("some", lastDecision(2), "methods with a dead constant");
    }

    private static String lastDecision(int group) throws Exception {
        return GcLog.find("Code (can stay|is unloaded): all sifted, (some|none)")
                .getLast()
                .group(group);
    }

    private static long codeBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("CodeCache"))
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }
}
