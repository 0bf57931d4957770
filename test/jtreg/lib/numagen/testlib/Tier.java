// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertTrue;

import jdk.test.whitebox.WhiteBox;

import java.lang.reflect.Method;
import java.util.Arrays;

/** An execution tier. Tests that use it run with -Xbatch, and take the tiers in this order. */
public enum Tier {
    INTERPRETER(0),
    C1(1),
    C2(4);

    /** Code that calls the method under test once. */
    public interface Call {
        void run() throws Throwable;
    }

    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();
    private static final int PROFILING_LEVEL = 3;

    /** Enough for C1 to compile the callees and for a profile to mature, too few to summon C2. */
    private static final int WARM_UP_CALLS = 1000;

    private static final int MAX_COMPILATIONS = 10;

    private final int level;

    Tier(int level) {
        this.level = level;
    }

    public static Method method(Class<?> type, String name) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(type + " has no method " + name));
    }

    /** Makes the next calls of the method run in this tier. */
    public void prepare(Method method, Call warmUp) throws Throwable {
        WHITE_BOX.testSetDontInlineMethod(method, true);
        if (this == INTERPRETER) {
            warmUp.run(); // Links the call sites, which publishes objects.
        } else {
            compile(method, PROFILING_LEVEL);
            for (int i = 0; i < WARM_UP_CALLS; i++) {
                warmUp.run();
            }
            // C2 speculates, and learns from each failure.
            for (int i = 0; i < MAX_COMPILATIONS && !runs(method); i++) {
                compile(method, level);
                warmUp.run();
            }
        }
        assertRuns(method);
    }

    /** Also fails if the method has been deoptimised. */
    public void assertRuns(Method method) {
        assertEquals(level, WHITE_BOX.getMethodCompilationLevel(method), "tier of " + method);
    }

    public boolean runs(Method method) {
        return WHITE_BOX.getMethodCompilationLevel(method) == level;
    }

    private static void compile(Method method, int level) {
        WHITE_BOX.deoptimizeMethod(method);
        assertTrue(WHITE_BOX.enqueueMethodForCompilation(method, level), "compiling " + method);
    }
}
