// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary -XX:+UseNumaGenGC needs no other flag, and the VM still uses its CDS archive
 * @run driver TestSelection
 */

import numagen.testlib.ChildVm;

public class TestSelection {
    public static void main(String[] args) throws Exception {
        ChildVm.startRelease("-Xshare:on -Xlog:gc,gc+stats,cds,aot")
                .shouldHaveExitValue(0)
                .shouldContain("Using NumaGen")
                .shouldContain("minor_collections: 0")
                .shouldContain("Loaded heap")
                .stderrShouldNotMatch("[Ww]arning");
    }
}
