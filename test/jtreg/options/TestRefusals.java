// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An unsupported option or value stops the VM at start-up with a message that names it
 * @run driver TestRefusals
 */

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.ChildVm;

import java.util.List;

public class TestRefusals {
    private static final String HUGE = "9".repeat(20_000);

    public static void main(String[] args) throws Exception {
        assertRefused("-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI", "EnableJVMCI");
        assertRefused("-XX:LockingMode=0", "LockingMode");
        assertRefused("-XX:LockingMode=1", "LockingMode");
        assertRefused("-XX:NumaGenEscapeStacksFile=missing/stacks", "missing/stacks");
        assertRefused("-XX:NumaGenEscapeStacksFile=" + HUGE, "NumaGenEscapeStacksFile");

        assertListed("NumaGenLocalHeaps", "adaptive, always or never", "sometimes", "Always");
        assertListed("NumaGenPlacement", "local, interleave, node:N", "LOCAL", "node:", "node:x");
        assertListed("NumaGenPinThreads", "none, spread or near:DEVICE", "tightly", "Spread");
        for (String node : List.of("-1", "9999", HUGE)) {
            assertRefused("-XX:NumaGenPlacement=node:" + node, "The valid nodes are: ");
        }
        for (String device : List.of("", ".", "..", "nothing", HUGE)) {
            assertRefused("-XX:NumaGenPinThreads=near:" + device, "The devices are:");
        }
        for (String flag : List.of("LocalHeapSize", "MaxLocalHeapSize", "StressInterval")) {
            for (String value : List.of("", "-1", "big", HUGE)) {
                assertRefused("-XX:NumaGen" + flag + "=" + value, "NumaGen" + flag);
            }
        }
    }

    private static void assertListed(String flag, String validValues, String... misspelt)
            throws Exception {
        for (String value : misspelt) {
            assertRefused("-XX:" + flag + "=" + value, flag).shouldContain(validValues);
        }
        assertRefused("-XX:" + flag + "=", flag).shouldContain(validValues);
        assertRefused("-XX:" + flag + "=" + HUGE, flag).shouldContain(validValues);
    }

    private static OutputAnalyzer assertRefused(String options, String cause) throws Exception {
        // The option must be named by the refusal itself, not by a warning that it is deprecated.
        return ChildVm.startRelease("-XX:+UnlockDiagnosticVMOptions -XX:-PrintWarnings " + options)
                .shouldHaveExitValue(1)
                .shouldContain(cause)
                .shouldNotContain("Unrecognized VM option")
                .shouldNotContain("A fatal error has been detected");
    }
}
