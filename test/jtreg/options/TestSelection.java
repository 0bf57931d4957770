// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary -XX:+UseNumaGenGC needs no other flag, the VM still uses its CDS archive, and
 *      _JAVA_OPTIONS can override a script's G1
 * @run driver TestSelection
 */

import jdk.test.lib.process.ProcessTools;

import numagen.testlib.ChildVm;

public class TestSelection {
    public static void main(String[] args) throws Exception {
        ChildVm.startRelease("-Xshare:on -Xlog:gc,gc+stats,cds,aot")
                .shouldHaveExitValue(0)
                .shouldContain("Using NumaGen")
                .shouldContain("minor_collections: 0")
                .shouldContain("Loaded heap")
                .stderrShouldNotMatch("[Ww]arning");

        ProcessBuilder script =
                new ProcessBuilder(
                        System.getProperty("test.jdk") + "/bin/java",
                        "-XX:+UseG1GC",
                        "-Xlog:gc",
                        "-version");
        script.environment().put("_JAVA_OPTIONS", "-XX:-UseG1GC -XX:+UseNumaGenGC");
        ProcessTools.executeProcess(script).shouldHaveExitValue(0).shouldContain("Using NumaGen");
    }
}
