// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test id=strays
 * @summary Sampling goes on beside native threads that have ended without detaching
 * @run main/othervm/native --enable-native-access=ALL-UNNAMED -XX:NumaGenFakeNodes=2
 *      TestSampling strays
 */

/*
 * @test id=signal
 * @summary Sampling ends when the program takes its signal
 * @run main/othervm/native --enable-native-access=ALL-UNNAMED -XX:NumaGenFakeNodes=2
 *      TestSampling signal
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;

import numagen.testlib.Jcmd;
import numagen.testlib.Threads;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class TestSampling {
    private static native int leaveStrayThreads();

    private static native void takeSignal();

    @SuppressWarnings("restricted")
    public static void main(String[] args) throws Exception {
        System.loadLibrary("Sampling");
        awaitTimerOfNewThread();
        if (args[0].equals("strays")) {
            assertGT(leaveStrayThreads(), 0, "threads that have not detached");
            awaitTimerOfNewThread();
            return;
        }
        takeSignal();
        while (!Jcmd.run("GC.numagen -format=json").contains("\"enabled\": false")) {
            Thread.sleep(10);
        }
        assertEquals("", timers());
    }

    private static String timers() throws IOException {
        return Files.readString(Path.of("/proc/self/timers"));
    }

    /** Threads are looked at in turn, so all earlier ones have then been dealt with. */
    private static void awaitTimerOfNewThread() throws Exception {
        Threads.inAnotherThread(
                () -> {
                    Path task = Files.readSymbolicLink(Path.of("/proc/thread-self"));
                    while (!timers().contains("tid." + task.getFileName() + "\n")) {
                        Thread.onSpinWait();
                    }
                    return null;
                });
    }
}
