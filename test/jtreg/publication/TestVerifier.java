// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The verifier catches a publication that the barrier skipped
 * @key fastdebug
 * @run driver TestVerifier
 */

import numagen.testlib.ChildVm;
import numagen.testlib.Heap;

public class TestVerifier {
    private static final String OPTIONS = "-Xmx64m -XX:NumaGenLocalHeaps=always";

    static final class Victim {}

    static final class Program {
        static Object shared;

        public static void main(String[] args) {
            Heap.youngPause();
            shared = new Victim();
            Heap.youngPause();
        }
    }

    public static void main(String[] args) throws Exception {
        ChildVm.run(OPTIONS, Program.class).shouldHaveExitValue(0);

        String sabotage = " -XX:NumaGenSkipPublicationOf=" + Victim.class.getName();
        ChildVm.run(OPTIONS + sabotage, Program.class)
                .shouldNotHaveExitValue(0)
                .shouldContain("NumaGen verification failed:")
                .shouldContain("refers to private object");
    }
}
