// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The escape profile puts a planted leak first, with its line and its callers, for each
 *      kind of store in each tier, inlined or not
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:+NumaGenEscapeProfile
 *      -Xint TestLines INTERPRETER
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:+NumaGenEscapeProfile
 *      -Xbatch -XX:TieredStopAtLevel=1 TestLines C1
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:+NumaGenEscapeProfile
 *      -Xbatch -XX:-TieredCompilation TestLines C2
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Jcmd;
import numagen.testlib.Tier;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;

public class TestLines {
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();
    private static final Method STEP = Tier.method(Leak.class, "step");
    private static final int GARBAGE = 8 * KB;
    private static final int STEPS = 500;
    private static final int PATIENCE = 2000;

    /** With nine tenths of the bytes, the leak all but cannot lose among so many. */
    private static final int SAMPLES = 20;

    public static void main(String[] args) throws Exception {
        Tier tier = Tier.valueOf(args[0]);
        for (boolean inline : tier == Tier.INTERPRETER ? List.of(false) : List.of(false, true)) {
            compile(tier, inline);
            // The distance between samples starts small, and has to settle.
            profile(Leak.Kind.FIELD);
            for (Leak.Kind kind : Leak.Kind.values()) {
                System.out.println(kind + (inline ? ", inlined" : ""));
                profile(kind).assertLeakIsFirst(kind);
                Jcmd.run("GC.numagen_escapes report -stacks=stacks.txt");
                Profile.assertLeakIsHeaviest(Path.of("stacks.txt"), kind);
                tier.assertRuns(STEP);
                tier.assertRuns(Tier.method(Leak.class, kind.method));
            }
        }
    }

    private static void compile(Tier tier, boolean inline) {
        WHITE_BOX.testSetDontInlineMethod(STEP, true);
        for (Leak.Kind kind : Leak.Kind.values()) {
            WHITE_BOX.testSetDontInlineMethod(Tier.method(Leak.class, kind.method), !inline);
            WHITE_BOX.testSetForceInlineMethod(Tier.method(Leak.class, kind.method), inline);
        }
        WHITE_BOX.deoptimizeMethod(STEP);
        for (Leak.Kind kind : Leak.Kind.values()) {
            Method store = Tier.method(Leak.class, kind.method);
            for (int round = 0; !tier.runs(STEP) || !tier.runs(store); round++) {
                assertLT(round, PATIENCE, "rounds without a compilation");
                for (Leak.Kind each : Leak.Kind.values()) {
                    Leak.repeat(STEPS / 5, each, 1);
                }
            }
        }
    }

    private static Profile profile(Leak.Kind kind) {
        Jcmd.run("GC.numagen_escapes start");
        for (int round = 0; round < PATIENCE; round++) {
            Leak.repeat(STEPS, kind, GARBAGE);
            Profile profile = new Profile(Jcmd.run("GC.numagen_escapes"));
            if (profile.samples() >= SAMPLES) {
                return profile;
            }
        }
        throw new AssertionError("too few samples for " + kind);
    }
}
