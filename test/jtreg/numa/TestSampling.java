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

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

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

    /** Threads get their timers oldest first, so all earlier ones have then been dealt with. */
    private static void awaitTimerOfNewThread() throws Exception {
        CompletableFuture<Path> task = new CompletableFuture<>();
        Thread.ofPlatform()
                .daemon()
                .start(
                        () -> {
                            try {
                                task.complete(Files.readSymbolicLink(Path.of("/proc/thread-self")));
                                Thread.sleep(Long.MAX_VALUE);
                            } catch (IOException | InterruptedException e) {
                                task.completeExceptionally(e);
                            }
                        });
        while (!timers().contains("tid." + task.get().getFileName() + "\n")) {
            Thread.sleep(10);
        }
    }
}
