// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary -XX:+UseNumaGenGC needs no other flag, the VM still uses its CDS archive, and it
 *      displaces any other collector, wherever either is selected
 * @run driver TestSelection
 */

import jdk.test.lib.process.OutputAnalyzer;
import jdk.test.lib.process.ProcessTools;

import numagen.testlib.ChildVm;

import java.util.List;

public class TestSelection {
    private static final String NUMAGEN = "-XX:+UseNumaGenGC";
    private static final String G1 = "-XX:+UseG1GC";
    private static final String LAST_VARIABLE = "_JAVA_OPTIONS";

    public static void main(String[] args) throws Exception {
        ChildVm.startRelease("-Xshare:on -Xlog:gc,gc+stats,cds,aot")
                .shouldHaveExitValue(0)
                .shouldContain("Using NumaGen")
                .shouldContain("minor_collections: 0")
                .shouldContain("Loaded heap")
                .stderrShouldNotMatch("[Ww]arning");

        for (String other : List.of("Epsilon", "G1", "Parallel", "Serial", "Shenandoah", "Z")) {
            String flag = "-XX:+UnlockExperimentalVMOptions -XX:+Use" + other + "GC";
            assertDisplaces(other, start("JAVA_TOOL_OPTIONS", NUMAGEN, flag));
        }
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", LAST_VARIABLE)) {
            assertDisplaces("G1", start(variable, NUMAGEN, G1));
            assertDisplaces("G1", start(variable, G1, NUMAGEN));
        }
        // As a server's script starts its small tools.
        assertDisplaces("Serial", start(LAST_VARIABLE, NUMAGEN, "-Xms4m -Xmx64m -XX:+UseSerialGC"));
        assertDisplaces("G1", start(LAST_VARIABLE, NUMAGEN, G1 + " -XX:+UseZGC"))
                .shouldContain("NumaGen displaces Z");

        assertNames(false, start(LAST_VARIABLE, NUMAGEN, "-Xmx64m")).shouldNotContain("displaces");
        assertNames(false, start(LAST_VARIABLE, "-XX:-UseG1GC " + NUMAGEN, G1));
        assertNames(false, start(LAST_VARIABLE, NUMAGEN, "-XX:-NumaGenG1Names " + G1));
        assertNames(true, start(LAST_VARIABLE, NUMAGEN, "-XX:+NumaGenG1Names"));

        start("JAVA_TOOL_OPTIONS", NUMAGEN, "-XX:-UseNumaGenGC " + G1)
                .shouldHaveExitValue(0)
                .shouldContain("Using G1");
        start(LAST_VARIABLE, "-XX:+UseSerialGC", G1)
                .shouldHaveExitValue(1)
                .shouldContain("Multiple garbage collectors selected");
    }

    private static OutputAnalyzer start(String variable, String value, String options)
            throws Exception {
        ProcessBuilder script = new ProcessBuilder(System.getProperty("test.jdk") + "/bin/java");
        script.command().addAll(List.of(options.split(" ")));
        script.command().addAll(List.of("-Xlog:gc", "-XX:+PrintFlagsFinal", "-version"));
        script.environment().put(variable, value);
        return ProcessTools.executeProcess(script);
    }

    private static OutputAnalyzer assertDisplaces(String other, OutputAnalyzer vm) {
        return assertNames(other.equals("G1"), vm)
                .shouldContain("NumaGen displaces " + other)
                .shouldMatch("Use" + other + "GC += false");
    }

    private static OutputAnalyzer assertNames(boolean areThoseOfG1, OutputAnalyzer vm) {
        return vm.shouldHaveExitValue(0)
                .shouldContain("Using NumaGen")
                .shouldMatch("NumaGenG1Names += " + areThoseOfG1);
    }
}
