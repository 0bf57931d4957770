// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Stores through reflection, method handles and JNI publish
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:+UseCompressedOops -Xcheck:jni TestIndirectStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      -XX:-UseCompressedOops -Xcheck:jni TestIndirectStores
 * @run main/othervm -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=never -Xcheck:jni TestIndirectStores
 */

import numagen.testlib.Holder;
import numagen.testlib.Route;
import numagen.testlib.Routes;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Field;

@SuppressWarnings("restricted")
public class TestIndirectStores {
    private static final Field FIELD;
    private static final Field STATIC;
    private static final MethodHandle SETTER;

    static {
        System.loadLibrary("IndirectStores");
        try {
            FIELD = Holder.class.getField("field");
            STATIC = Holder.class.getField("staticField");
            SETTER = MethodHandles.lookup().unreflectSetter(FIELD);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    public static void main(String[] args) throws Throwable {
        Routes.check(
                Route.intoField("Field.set", (h, p) -> FIELD.set(h, p)),
                Route.intoStatic("static Field.set", (_, p) -> STATIC.set(null, p)),
                Route.intoArray("Array.set", (h, p) -> Array.set(h.array, h.index, p)),
                Route.intoField("setter handle", (h, p) -> SETTER.invoke(h, p)),
                Route.intoField("JNI field", (h, p) -> setField(h, p)),
                Route.intoStatic("JNI static field", (h, p) -> setStaticField(h, p)),
                Route.intoArray("JNI element", (h, p) -> setElement(h.array, h.index, p)),
                Route.insideNewArray("JNI new array", (h, p) -> h.field = newArrayOf(p)),
                new Route("JNI global reference", (_, p) -> setGlobal(p), _ -> getGlobal()),
                new Route("JNI weak reference", (_, p) -> setWeak(p), _ -> getWeak()));
    }

    private static native void setField(Holder holder, Object value);

    private static native void setStaticField(Holder holder, Object value);

    private static native void setElement(Object[] array, int index, Object value);

    private static native Object[] newArrayOf(Object value);

    private static native void setGlobal(Object value);

    private static native Object getGlobal();

    private static native void setWeak(Object value);

    private static native Object getWeak();
}
