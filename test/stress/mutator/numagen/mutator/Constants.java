// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.util.random.RandomGenerator;

/**
 * Makes a node, or something that leads to it, a constant of compiled code. It mostly takes it away
 * again, lets other things happen, and then checks what the code and the constant do.
 */
final class Constants {
    /** Spans the interpreter, both compilers, and the JDK's customizing of a method handle. */
    private static final int MAX_CALLS = 160;

    private static final MethodHandle NOTHING = returning(null);

    private final RandomGenerator random;
    private final Runnable interlude;
    private final SpecimenClass type;
    private final Specimen code;

    Constants(RandomGenerator random, Runnable interlude) throws ReflectiveOperationException {
        this.random = random;
        this.interlude = interlude;
        this.type = random.nextBoolean() ? SpecimenClass.hidden() : SpecimenClass.inOwnLoader();
        this.code = type.instance;
    }

    void use(Node node, Node other) throws Throwable {
        switch (random.nextInt(4)) {
            case 0 -> inFinalField(node, other);
            case 1 -> inMethodHandle(node);
            case 2 -> behindCallSite(node, other);
            default -> behindSwitchPoint(node, other);
        }
        type.checkVersion();
    }

    private void inFinalField(Node node, Node other) throws NoSuchFieldException {
        type.setFinal(node);
        for (int calls = random.nextInt(MAX_CALLS); calls >= 0; calls--) {
            expect(node, code.readFinal(), "a final field");
        }
        type.setFinal(other);
        passTime(node);
        // Compiled code may go on using the value that it was compiled with.
        Object either = code.readFinal();
        expect(either == other ? other : node, either, "a replaced final field");
    }

    private void inMethodHandle(Node node) throws Throwable {
        lend(returning(node), node);
    }

    private void behindCallSite(Node node, Node other) throws Throwable {
        MutableCallSite site = new MutableCallSite(returning(node));
        lend(site.dynamicInvoker(), node);
        site.setTarget(returning(other));
        call(other);
    }

    private void behindSwitchPoint(Node node, Node other) throws Throwable {
        SwitchPoint point = new SwitchPoint();
        lend(point.guardWithTest(returning(node), returning(other)), node);
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        call(other);
    }

    /** The handle returns the node, and is the specimen's target afterwards. */
    private void lend(MethodHandle handle, Node node) throws Throwable {
        code.site().setTarget(handle);
        call(node);
        boolean isDropped = random.nextInt(4) != 0;
        if (isDropped) {
            code.site().setTarget(NOTHING);
        }
        passTime(node);
        expect(isDropped ? null : node, code.call(), "a call site");
        if (isDropped) {
            code.site().setTarget(handle);
        }
        call(node);
    }

    private void call(Node expected) throws Throwable {
        for (int calls = random.nextInt(MAX_CALLS); calls >= 0; calls--) {
            expect(expected, code.call(), "a call site");
        }
    }

    /** A redefinition leaves an obsolete frame on the stack. */
    private void passTime(Node node) {
        boolean redefines = type.canBeRedefined() && random.nextInt(4) == 0;
        Runnable action =
                () -> {
                    if (redefines) {
                        type.redefine();
                    }
                    interlude.run();
                };
        expect(node, code.hold(node, action), "a frame");
    }

    private static MethodHandle returning(Node node) {
        return MethodHandles.constant(Object.class, node);
    }

    /** What was found instead may be no object, so the message leaves it out. */
    private static void expect(Node expected, Object found, String source) {
        if (found != expected) {
            throw new AssertionError(
                    source
                            + " does not yield "
                            + (expected == null ? null : "node " + expected.id));
        }
    }
}
