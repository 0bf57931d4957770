// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A value out of range gets HotSpot's usual message
 * @run driver TestFlagRanges
 */

import numagen.testlib.ChildVm;

public class TestFlagRanges {
    public static void main(String[] args) throws Exception {
        assertOutOfRange("NumaGenLocalHeapSize", "5g");
        assertOutOfRange("NumaGenMaxLocalHeapSize", "1k");
        assertOutOfRange("NumaGenMaxLocalHeapSize", "5g");
        assertOutOfRange("NumaGenFakeNodes", "65");
        assertOutOfRange("NumaGenStressInterval", "2g");
    }

    private static void assertOutOfRange(String flag, String value) throws Exception {
        ChildVm.start("-XX:+UnlockDiagnosticVMOptions -XX:" + flag + "=" + value)
                .shouldHaveExitValue(1)
                .shouldMatch(flag + "=\\d+ is outside the allowed range");
    }
}
