// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.lang.reflect.Field;

/** The functions of libMutator.so, which -agentpath loads. Any JVMTI error ends the VM. */
final class Agent {
    private Agent() {}

    static native long newWeakGlobal(Object object);

    static native Object readWeakGlobal(long handle);

    static native void deleteWeakGlobal(long handle);

    /** Returns the tag that the object has afterwards. */
    static native long tagIfUntagged(Object object, long tag);

    /** Returns null if no object has the tag. */
    static native Object findTagged(long tag);

    /** Writes even a final field, as System.setOut and mocking libraries do. */
    static native void setStaticField(Field field, Class<?> declarer, Object value);

    static native void redefine(Class<?> type, byte[] classFile);

    /** Unlike System.gc(), this never turns into a concurrent marking. */
    static native void forceFullPause();
}
