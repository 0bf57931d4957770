// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import jdk.test.lib.process.OutputAnalyzer;
import jdk.test.lib.process.ProcessTools;

import java.nio.file.Path;

/** Runs one of the release JDK's tools. The words of a command are separated by spaces. */
public final class JdkTool {
    private JdkTool() {}

    public static OutputAnalyzer run(String command) throws Exception {
        return attempt(command).shouldHaveExitValue(0);
    }

    /** Leaves the exit status to the caller. */
    public static OutputAnalyzer attempt(String command) throws Exception {
        String[] words = command.split(" ");
        words[0] = Path.of(System.getProperty("test.release.jdk"), "bin", words[0]).toString();
        ProcessBuilder tool = new ProcessBuilder(words);
        tool.environment().put("LC_ALL", "C.UTF-8"); // Tests parse the numbers.
        return ProcessTools.executeProcess(tool);
    }
}
