// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Thread dumps, histograms and heap dumps see a thread's private objects and leave
 *      them intact
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestDumps
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertTrue;

import com.sun.management.HotSpotDiagnosticMXBean;

import jdk.test.lib.hprof.model.Snapshot;
import jdk.test.lib.hprof.parser.Reader;
import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Debuggee;
import numagen.testlib.Jcmd;
import numagen.testlib.JdkTool;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.util.Arrays;

public class TestDumps {
    private static final String NEEDLE = "TestDumps$Needle";

    private record Needle(Payload payload) {}

    /** Unlike a needle, it has no predecessors that could still be counted. */
    private record Pin() {}

    public static void main(String[] args) throws Throwable {
        // The heap dumps come first, while no earlier needle can be about.
        inspect(() -> dumpHeap("all.hprof", false));
        inspect(() -> dumpHeap("live.hprof", true));
        inspect(() -> assertPrints("Thread.print -l -e", "(a " + NEEDLE + ")"));
        inspect(TestDumps::dumpThreadsToFile);
        inspect(TestDumps::dumpThreadsThroughBean);
        inspect(() -> assertPrints("GC.class_histogram -all", NEEDLE));
        inspect(() -> assertPrints("GC.class_histogram", NEEDLE));
        inspect(() -> assertPrints("VM.info", "minor_collections"));
        countWithJmap();
    }

    private static void inspect(Tier.Call tool) throws Throwable {
        Debuggee debuggee = new Debuggee(TestDumps::holdNeedle);
        tool.run();
        ((Needle) debuggee.finish()).payload().verify(1);
    }

    private static Object holdNeedle() {
        Needle needle = new Needle(Payload.create(1));
        synchronized (needle) {
            Debuggee.halt();
            return Debuggee.afterLocalCollections(needle);
        }
    }

    private static void assertPrints(String command, String expected) {
        new OutputAnalyzer(Jcmd.run(command)).shouldContain(expected);
    }

    private static Object holdPin() {
        Pin pin = new Pin();
        Debuggee.halt();
        return pin;
    }

    private static void countWithJmap() throws Exception {
        Debuggee debuggee = new Debuggee(TestDumps::holdPin);
        // Streamed, the output could fill a pipe that only this stopped VM empties.
        String jmap = "jmap -J-Djdk.attach.allowStreamingOutput=false -histo ";
        JdkTool.run(jmap + ProcessHandle.current().pid()).shouldMatch(" 1 +16 +TestDumps\\$Pin");
        debuggee.finish();
    }

    private static void dumpThreadsToFile() throws Exception {
        Path file = Path.of("threads.json").toAbsolutePath();
        Jcmd.run("Thread.dump_to_file -format=json " + file);
        new OutputAnalyzer(file).shouldContain(NEEDLE);
    }

    private static void dumpThreadsThroughBean() {
        ThreadInfo[] threads = ManagementFactory.getThreadMXBean().dumpAllThreads(true, true);
        assertTrue(
                Arrays.stream(threads)
                        .flatMap(thread -> Arrays.stream(thread.getLockedMonitors()))
                        .anyMatch(monitor -> monitor.getClassName().equals(NEEDLE)),
                "the needle is among the locked monitors");
    }

    private static void dumpHeap(String file, boolean liveOnly) throws Exception {
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(file, liveOnly);
        try (Snapshot dump = Reader.readFile(file, false, 0)) {
            dump.resolve(false);
            assertEquals(1, dump.findClass(NEEDLE).getInstancesCount(false), "needles dumped");
        }
    }
}
