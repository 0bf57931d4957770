// SPDX-License-Identifier: GPL-2.0-only

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.internal.misc.Unsafe;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;
import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Jvmti;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;

/** The places in which the VM refers to an object, and that a pause's first roots may not cover. */
@SuppressWarnings("restricted")
final class WeakHolders {
    /** A call site, so that one kind of object suits every place. */
    static final class Box extends MutableCallSite {
        Object content;

        Box() {
            super(FIRST);
        }
    }

    /** Checks that a place still has the box. */
    interface Check {
        void run(Box box) throws Throwable;
    }

    interface Holding {
        Check hold(Box box) throws Throwable;
    }

    record Place(String name, Holding holding) {}

    static final List<Place> PLACES =
            List.of(
                    new Place("C1's code", box -> inCode(box, Tier.C1, "C1_CONSTANT", "readForC1")),
                    new Place("C2's code", box -> inCode(box, Tier.C2, "C2_CONSTANT", "readForC2")),
                    new Place("an object in code", WeakHolders::behindConstant),
                    new Place("a dependency of code", WeakHolders::inDependency),
                    new Place("a weak global reference", WeakHolders::inWeakGlobal),
                    new Place("a tag", WeakHolders::withTag),
                    new Place("a monitor", WeakHolders::withMonitor),
                    new Place("a soft reference", box -> in(new SoftReference<>(box))),
                    new Place("a weak reference", box -> in(new WeakReference<>(box))),
                    new Place("a phantom reference", box -> in(new PhantomReference<>(box, null))),
                    new Place("a final reference", WeakHolders::withFinalizer),
                    new Place("an unloadable class", WeakHolders::inUnloadableClass),
                    new Place("a frozen frame", WeakHolders::inFrozenFrame),
                    new Place("a deferred local", WeakHolders::inDeferredLocal));

    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final int C1_LEVEL = 1;
    private static final int C2_LEVEL = 4;

    private static final MethodHandle FIRST = MethodHandles.constant(int.class, 1);
    private static final MethodHandle SECOND = MethodHandles.constant(int.class, 2);
    private static final MutableCallSite SITE = new MutableCallSite(SECOND);
    private static final MethodHandle INVOKER = SITE.dynamicInvoker();

    private static final Object C1_CONSTANT = new Object();
    private static final Object C2_CONSTANT = new Object();
    private static final Object ARRAY_CONSTANT = new Object();

    private static long lastTag;

    static {
        System.loadLibrary("RegainedWeakHolders");
    }

    private WeakHolders() {}

    private static native long newWeakGlobal(Object object);

    private static native Object readWeakGlobal(long handle);

    private static Object readForC1() {
        return C1_CONSTANT;
    }

    private static Object readForC2() {
        return C2_CONSTANT;
    }

    private static Object readArray() {
        return ARRAY_CONSTANT;
    }

    private static int callSite() throws Throwable {
        return (int) INVOKER.invokeExact();
    }

    /** Tier.prepare calls a method so often that the JDK would tie its handles to a class. */
    private static Method compile(String name, Tier tier) {
        Method method = Tier.method(WeakHolders.class, name);
        WHITE_BOX.testSetDontInlineMethod(method, true);
        WHITE_BOX.deoptimizeMethod(method);
        WHITE_BOX.enqueueMethodForCompilation(method, tier == Tier.C1 ? C1_LEVEL : C2_LEVEL);
        tier.assertRuns(method);
        return method;
    }

    /** Leaves the value in the reader's code, but not in the field. */
    private static Method embed(Object value, Tier tier, String fieldName, String readerName)
            throws NoSuchFieldException {
        Field field = WeakHolders.class.getDeclaredField(fieldName);
        Object base = UNSAFE.staticFieldBase(field);
        UNSAFE.putReference(base, UNSAFE.staticFieldOffset(field), value);
        Method reader = compile(readerName, tier);
        UNSAFE.putReference(base, UNSAFE.staticFieldOffset(field), null);
        return reader;
    }

    private static Check inCode(Box box, Tier tier, String fieldName, String readerName)
            throws NoSuchFieldException {
        Method reader = embed(box, tier, fieldName, readerName);
        return same -> assertSame(same, reader.invoke(null));
    }

    private static Check behindConstant(Box box) throws NoSuchFieldException {
        Object[] array = {new Object[] {box}};
        embed(array, Tier.C2, "ARRAY_CONSTANT", "readArray");
        return same -> {
            assertSame(array, readArray());
            assertSame(same, ((Object[]) array[0])[0]);
        };
    }

    /** The code is no longer entrant, but unloading it will change the box's list of dependents. */
    private static Check inDependency(Box box) throws Throwable {
        MethodHandle invoker = box.dynamicInvoker();
        SITE.setTarget(invoker);
        assertEquals(1, callSite());
        compile("callSite", Tier.C2);
        SITE.setTarget(SECOND);
        return same -> {
            same.setTarget(SECOND);
            assertEquals(2, (int) invoker.invokeExact());
        };
    }

    private static Check inWeakGlobal(Box box) {
        long handle = newWeakGlobal(box);
        return same -> assertSame(same, readWeakGlobal(handle));
    }

    private static Check withTag(Box box) {
        long tag = ++lastTag;
        Jvmti.setTag(box, tag);
        return same -> assertEquals(List.of(same), List.of(Jvmti.objectsWithTag(tag)));
    }

    /** Waiting inflates the monitor, which then has a weak handle, and keeps the hash. */
    private static Check withMonitor(Box box) throws InterruptedException {
        synchronized (box) {
            box.wait(1);
        }
        int hash = System.identityHashCode(box);
        return same -> {
            assertTrue(WHITE_BOX.isMonitorInflated(same));
            assertEquals(hash, System.identityHashCode(same));
        };
    }

    private static Check in(Reference<Box> reference) {
        return same -> assertTrue(reference.refersTo(same));
    }

    private static final class Finalizable {
        private volatile Box box;

        /** The VM registers no object whose finalizer is empty. */
        @Override
        @SuppressWarnings("removal")
        protected void finalize() {
            box = null;
        }
    }

    private static Check withFinalizer(Box box) {
        Finalizable referent = new Finalizable();
        referent.box = box;
        return same -> assertSame(same, referent.box);
    }

    public static final class Unloadable {
        public static Object held;
    }

    /** Only an instance keeps the class, and only this thread's frames keep the instance. */
    private static Check inUnloadableClass(Box box) throws Exception {
        String name = Unloadable.class.getName() + ".class";
        try (var file = Unloadable.class.getResourceAsStream(name)) {
            Class<?> type =
                    MethodHandles.lookup()
                            .defineHiddenClass(file.readAllBytes(), true)
                            .lookupClass();
            type.getField("held").set(null, box);
            Object instance = type.getConstructor().newInstance();
            return same -> assertSame(same, instance.getClass().getField("held").get(null));
        }
    }

    /** Unlike a virtual thread, a bare continuation is known to no list of threads. */
    private static Check inFrozenFrame(Box box) {
        ContinuationScope scope = new ContinuationScope("holder");
        AtomicReference<Box> passage = new AtomicReference<>(box);
        Continuation continuation =
                new Continuation(
                        scope,
                        () -> {
                            Box local = passage.getAndSet(null);
                            Continuation.yield(scope);
                            passage.set(local);
                        });
        continuation.run();
        return same -> {
            continuation.run();
            assertSame(same, passage.get());
        };
    }

    /** The VM keeps a value for a compiled frame's local until that frame is resumed. */
    private static Check inDeferredLocal(Box box) throws Exception {
        AtomicReference<Box> passage = new AtomicReference<>(box);
        CyclicBarrier both = new CyclicBarrier(2);
        WHITE_BOX.testSetDontInlineMethod(Tier.method(WeakHolders.class, "setCallersLocal"), true);
        compile("returnLocal", Tier.C1);
        Future<Object> other = Threads.start(() -> returnLocal("a stand-in", passage, both));
        both.await();
        return same -> {
            both.await();
            assertSame(same, other.get());
        };
    }

    private static Object returnLocal(Object local, AtomicReference<Box> value, CyclicBarrier both)
            throws Exception {
        setCallersLocal(value, both);
        return local;
    }

    private static void setCallersLocal(AtomicReference<Box> value, CyclicBarrier both)
            throws Exception {
        Jvmti.setLocal(Thread.currentThread(), 2, 0, value.getAndSet(null));
        both.await();
        both.await();
    }
}
