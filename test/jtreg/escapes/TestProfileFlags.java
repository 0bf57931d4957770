// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The escape profile's flags give a ranking and collapsed stacks at exit, whose bytes
 *      agree with the counters
 * @run driver TestProfileFlags
 */

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Numbers.assertNear;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.ChildVm;
import numagen.testlib.Numbers;

import java.nio.file.Path;

public class TestProfileFlags {
    private static final String HEADING = "Escape profile";

    static class Program {
        public static void main(String[] args) {
            Leak.repeat(Integer.getInteger("steps", 1000), Leak.Kind.FIELD, 32 * KB);
        }
    }

    public static void main(String[] args) throws Exception {
        checkRankingAndStacks();

        run("-XX:+NumaGenEscapeProfile -Xlog:gc+escape:escapes.log").shouldNotContain(HEADING);
        new OutputAnalyzer(Path.of("escapes.log")).shouldContain("Leak$Order at Leak.intoField");

        run("-XX:NumaGenEscapeStacksFile=alone.txt").shouldNotContain(HEADING);
        new OutputAnalyzer(Path.of("alone.txt")).shouldContain(";Leak$Order ");

        run("-Xlog:gc+escape").shouldNotContain(HEADING);
        run("-XX:+NumaGenEscapeProfile -XX:NumaGenLocalHeaps=never")
                .shouldContain(HEADING + ": 0 samples")
                .shouldContain("Only a thread with a local heap publishes");
    }

    private static void checkRankingAndStacks() throws Exception {
        OutputAnalyzer output =
                run(
                        "-Dsteps=200000 -XX:NumaGenLocalHeaps=always -Xlog:gc+stats"
                                + " -XX:+NumaGenEscapeProfile -XX:NumaGenEscapeStacksFile=%p.txt");
        output.shouldContain("Share   Bytes  Samples  Class, and where it was stored");
        new Profile(output.getStdout()).assertLeakIsFirst(Leak.Kind.FIELD);
        assertNear(91, Numbers.read(output, "#% .* Leak\\$Order", 1), 9, "the leak's share");
        output.shouldContain(
                "long[] at Leak.step(Leak.java:" + Profile.lineOf("smallLeak =") + ")");

        long sampled =
                Profile.assertLeakIsHeaviest(Path.of(output.pid() + ".txt"), Leak.Kind.FIELD);
        double counted = Numbers.read(output, "published_bytes: #", 1);
        assertNear(counted, sampled, counted / 5, "bytes published");
    }

    private static OutputAnalyzer run(String options) throws Exception {
        return ChildVm.runRelease("-Xmx128m " + options, Program.class).shouldHaveExitValue(0);
    }
}
