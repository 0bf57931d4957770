// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary jcmd finds the line of a leak in a running release VM, in code that was compiled
 *      beforehand and in a thread that has given up its local heap
 * @run driver TestRunningVm
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Numbers;
import numagen.testlib.RunningVm;

import java.nio.file.Path;

public class TestRunningVm {
    private static final String COMMAND = "GC.numagen_escapes ";

    /** After so many, a thread waits for a gigabyte, which is more than two of its rounds. */
    private static final int OPT_OUTS = 5;

    static class MostlyPrivate {
        public static void main(String[] args) throws Exception {
            RunningVm.serve(() -> Leak.repeat(50_000, Leak.Kind.FIELD, 16 * KB));
        }
    }

    static class MostlyShared {
        public static void main(String[] args) throws Exception {
            RunningVm.serve(() -> Leak.repeat(200_000, Leak.Kind.MAP, 0));
        }
    }

    public static void main(String[] args) throws Exception {
        profileCompiledCode();
        profileThreadWithoutLocalHeap();
    }

    private static void profileCompiledCode() throws Exception {
        String options = "-Xmx128m -Xbatch -XX:NumaGenLocalHeaps=always";
        try (RunningVm vm = new RunningVm(options, MostlyPrivate.class)) {
            vm.jcmd("Compiler.codelist").shouldMatch("\\d+ 4 0 Leak.step");
            vm.jcmd(COMMAND + "start").shouldContain("Escape profile started");
            vm.work();

            Path stacks = Path.of("stacks.txt").toAbsolutePath();
            Profile profile = ask(vm, "report -top=1 -stacks=" + stacks);
            profile.assertLeakIsFirst(Leak.Kind.FIELD);
            assertEquals(1, profile.places().size(), "rows");
            Profile.assertLeakIsHeaviest(stacks, Leak.Kind.FIELD);
            vm.jcmd("Compiler.codelist").shouldMatch("\\d+ 4 0 Leak.step");

            assertEquals(profile.samples(), ask(vm, "stop").samples(), "samples at the stop");
            vm.work();
            assertEquals(profile.samples(), ask(vm, "").samples(), "samples after the stop");
        }
    }

    private static void profileThreadWithoutLocalHeap() throws Exception {
        try (RunningVm vm = new RunningVm("-Xms128m -Xmx128m", MostlyShared.class)) {
            for (int round = 0; optOuts(vm) < OPT_OUTS; round++) {
                assertLT(round, 2 * OPT_OUTS, "rounds without enough opt-outs");
                vm.work();
            }
            vm.jcmd(COMMAND + "start");
            vm.work();
            ask(vm, "report").assertLeakIsFirst(Leak.Kind.MAP);
        }
    }

    private static double optOuts(RunningVm vm) throws Exception {
        return Numbers.read(vm.jcmd("GC.heap_info"), "opt_outs: #", 1);
    }

    private static Profile ask(RunningVm vm, String arguments) throws Exception {
        return new Profile(vm.jcmd(COMMAND + arguments).getStdout());
    }
}
