// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * SpecimenClass loads this class afresh for each use, so that it is compiled afresh. run.sh has the
 * VM compile it after a few calls.
 */
public final class SpecimenTemplate implements Specimen {
    private static final Object FINAL = new Object();
    private static final MutableCallSite SITE =
            new MutableCallSite(MethodType.methodType(Object.class));
    private static final MethodHandle INVOKER = SITE.dynamicInvoker();

    @Override
    public Object readFinal() {
        return FINAL;
    }

    @Override
    public MutableCallSite site() {
        return SITE;
    }

    @Override
    public Object call() throws Throwable {
        return INVOKER.invokeExact();
    }

    @Override
    public String version() {
        return SpecimenClass.FIRST_VERSION;
    }

    @Override
    public Object hold(Object value, Runnable action) {
        action.run();
        return value;
    }
}
