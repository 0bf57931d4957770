// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The manual has a table row for each flag and counter that the VM has, and says what
 *      the refusal of JVMCI costs
 * @run main/othervm TestDocumentation
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertTrue;

import numagen.testlib.ChildVm;
import numagen.testlib.Jcmd;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

public class TestDocumentation {
    public static void main(String[] args) throws Exception {
        // The fastdebug VM lists the develop flags too.
        String flags =
                ChildVm.start(
                                "-XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions"
                                        + " -XX:+PrintFlagsFinal")
                        .shouldHaveExitValue(0)
                        .getStdout();
        assertDocumented("flags.md", find("(\\w*NumaGen\\w*) += ", flags), "NumaGenVerify");
        assertDocumented(
                "observability.md",
                find("^ *([a-z_]+): \\d+$", Jcmd.run("GC.heap_info")),
                "minor_collections");
        assertEquals(Set.of("GraalJS"), find("JVMCI.*(GraalJS)", read("limits.md")));
    }

    /** The example guards against a list that is empty because the VM's output has changed. */
    private static void assertDocumented(String page, Set<String> names, String example)
            throws Exception {
        assertTrue(names.contains(example), example + " is among " + names);
        String firstCells = String.join(" ", find("^\\| ([^|]+) \\|", read(page)));
        names.removeAll(find("`(\\w+)`", firstCells));
        assertEquals(Set.of(), names, "missing from the tables of docs/" + page);
    }

    private static String read(String page) throws Exception {
        return Files.readString(Path.of(System.getProperty("test.root"), "..", "..", "docs", page));
    }

    private static Set<String> find(String regex, String text) {
        return Pattern.compile(regex, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
