// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import jdk.test.lib.process.OutputAnalyzer;
import jdk.test.lib.process.ProcessTools;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs another VM to its end. Options are given as one string, separated by spaces. */
public final class ChildVm {
    private static final int ATTEMPTS = 10;

    private ChildVm() {}

    /** Runs the main class with the suite's options, followed by these. */
    public static OutputAnalyzer run(String options, Class<?> main) throws Exception {
        return ProcessTools.executeTestJava(arguments(options, main));
    }

    /** Runs the main class as a user would: on the release VM, with these options alone. */
    public static OutputAnalyzer runRelease(String options, Class<?> main) throws Exception {
        return ProcessTools.executeProcess(releaseCommand(options, main));
    }

    /**
     * Likewise until the output shows that workers have shared a task, which is up to the
     * scheduler.
     */
    public static void runUntilMatch(String options, Class<?> main, String regex) throws Exception {
        OutputAnalyzer output = runRelease(options, main).shouldHaveExitValue(0);
        for (int i = 0; i < ATTEMPTS && output.firstMatch(regex) == null; i++) {
            output = runRelease(options, main).shouldHaveExitValue(0);
        }
        output.shouldMatch(regex);
    }

    /** Starts the VM under test with NumaGen and these options alone. */
    public static OutputAnalyzer start(String options) throws Exception {
        return start(System.getProperty("test.jdk"), options);
    }

    private static OutputAnalyzer start(String jdk, String options) throws Exception {
        return ProcessTools.executeProcess(
                command(jdk, List.of((options + " -version").split(" "))));
    }

    /** Likewise for the release VM, which has features that the fastdebug VM is built without. */
    public static OutputAnalyzer startRelease(String options) throws Exception {
        return start(System.getProperty("test.release.jdk"), options);
    }

    public static ProcessBuilder releaseCommand(String options, Class<?> main) throws Exception {
        return command(System.getProperty("test.release.jdk"), arguments(options, main));
    }

    private static ProcessBuilder command(String jdk, List<String> arguments) {
        ProcessBuilder command =
                new ProcessBuilder(Path.of(jdk, "bin", "java").toString(), "-XX:+UseNumaGenGC");
        command.command().addAll(arguments);
        return command;
    }

    private static List<String> arguments(String options, Class<?> main) throws Exception {
        URI library = ChildVm.class.getProtectionDomain().getCodeSource().getLocation().toURI();
        List<String> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.add("-cp");
        arguments.add(System.getProperty("test.classes") + File.pathSeparator + Path.of(library));
        arguments.add(main.getName());
        return arguments;
    }
}
