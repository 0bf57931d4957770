// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An unsupported option stops the VM at start-up with a message that names it
 * @run driver TestRefusals
 */

import numagen.testlib.ChildVm;

public class TestRefusals {
    public static void main(String[] args) throws Exception {
        assertRefused("-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI", "EnableJVMCI");
        assertRefused("-XX:LockingMode=0", "LockingMode");
        assertRefused("-XX:LockingMode=1", "LockingMode");
        assertRefused("-XX:NumaGenLocalHeaps=sometimes", "NumaGenLocalHeaps");
        assertRefused("-XX:NumaGenPlacement=nowhere", "NumaGenPlacement");
        assertRefused("-XX:NumaGenPlacement=node:x", "NumaGenPlacement");
        assertRefused("-XX:NumaGenPlacement=node:9999", "NumaGenPlacement");
        assertRefused("-XX:NumaGenPinThreads=tightly", "NumaGenPinThreads");
        assertRefused("-XX:+UseG1GC", "Multiple garbage collectors selected");
        assertRefused("-XX:+UseParallelGC", "Multiple garbage collectors selected");
        assertRefused("-XX:NumaGenEscapeStacksFile=missing/stacks", "missing/stacks");
    }

    private static void assertRefused(String options, String cause) throws Exception {
        // The option must be named by the refusal itself, not by a warning that it is deprecated.
        ChildVm.startRelease("-XX:-PrintWarnings " + options)
                .shouldHaveExitValue(1)
                .shouldContain(cause)
                .shouldNotContain("Unrecognized VM option")
                .shouldNotContain("A fatal error has been detected");
    }
}
