// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Mixed pauses visit only the code that refers to waiting groups, and later ones only such
 *      class loaders
 * @run main/othervm -Xms128m -Xmx128m -XX:NumaGenLocalHeaps=never -XX:MaxGCPauseMillis=1 -Xbatch
 *      -XX:ParallelGCThreads=1 -XX:-NumaGenVerify -XX:+VerifyDuringGC
 *      -Xlog:gc+remset=trace:gc.log TestRememberedRoots
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertNE;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;

public class TestRememberedRoots {
    private static final int SETTLED = 300;
    private static final int MOVING = 16;
    private static final List<Supplier<Object>> HOLDERS = new ArrayList<>();
    private static final List<Object> NEIGHBOURS = new ArrayList<>();

    /** Each hidden copy has the VM's record of a class loader to itself. */
    public static class Holder implements Supplier<Object> {
        private static final Object CONSTANT = new int[1];

        @Override
        public Object get() {
            return CONSTANT;
        }
    }

    public static void main(String[] args) throws Exception {
        try (Marking marking = new Marking()) {
            for (int i = 0; i < SETTLED; i++) {
                HOLDERS.add(newHolder());
            }
            Heap.fullPause();
            List<Object> constants = new ArrayList<>();
            for (int i = 0; i < MOVING; i++) {
                addHolderAmongGarbage(marking);
                constants.add(HOLDERS.getLast().get());
                if (i % 2 == 0) {
                    compile(HOLDERS.getLast());
                }
            }
            for (int i = 0; i < NEIGHBOURS.size(); i++) {
                NEIGHBOURS.set(i, i % 4 == 0 ? NEIGHBOURS.get(i) : null);
            }
            long address = Heap.addressOf(constants.get(MOVING / 2));
            marking.start();
            marking.scrub();
            for (int i = 1; i < MOVING; i += 2) {
                compile(HOLDERS.get(SETTLED + i));
            }

            List<MatchResult> visits = evacuate();
            assertGT(visits.size(), 2, "mixed pauses");
            assertGT(Integer.parseInt(visits.get(0).group(1)), SETTLED, "loaders at first");
            assertLT(Integer.parseInt(visits.getLast().group(1)), SETTLED / 2, "loaders at last");
            assertLT(Integer.parseInt(visits.get(0).group(2)), 8 * MOVING, "methods at first");
            assertLT(Integer.parseInt(visits.getLast().group(2)), 8 * MOVING, "methods at last");
            assertNE(address, Heap.addressOf(constants.get(MOVING / 2)), "a constant's address");
            for (int i = 0; i < MOVING; i++) {
                assertEquals(constants.get(i), HOLDERS.get(SETTLED + i).get(), "the constant");
            }
        }
    }

    private static void compile(Supplier<Object> holder) {
        for (int call = 0; call < 20_000; call++) {
            holder.get();
        }
    }

    private static void addHolderAmongGarbage(Marking marking) throws Exception {
        HOLDERS.add(newHolder());
        for (int i = 0; i < 2 * KB; i++) {
            NEIGHBOURS.add(new byte[KB]);
        }
        // The first pause of a marking tenures them.
        marking.start();
        marking.scrub();
    }

    private static List<MatchResult> evacuate() throws IOException {
        List<MatchResult> visits = new ArrayList<>();
        while (true) {
            Counters before = Counters.read();
            Heap.youngPause();
            if (before.growthOf("old_evacuated_bytes") == 0) {
                return visits;
            }
            visits.add(GcLog.find("Roots: (\\d+) class loaders, (\\d+) compiled").getLast());
        }
    }

    @SuppressWarnings("unchecked")
    private static Supplier<Object> newHolder() throws Exception {
        try (InputStream in = Holder.class.getResourceAsStream(Holder.class.getName() + ".class")) {
            Class<?> copy =
                    MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true).lookupClass();
            return (Supplier<Object>) copy.getConstructor().newInstance();
        }
    }
}
