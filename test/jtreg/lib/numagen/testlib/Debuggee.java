// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertSame;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** A thread that halts with private objects in its frames, for a tool to look at or change. */
public final class Debuggee {
    private static volatile boolean halting;
    private static volatile boolean halted;

    private final FutureTask<Object> task;
    private final Thread thread;

    /** Starts the work, and returns once that has called {@link #halt}. */
    public Debuggee(Callable<Object> work) throws Exception {
        Heap.youngPause(); // No pause will be needed soon, so private objects stay private.
        halted = false;
        halting = true;
        task = new FutureTask<>(work);
        thread = Thread.ofPlatform().daemon().name("debuggee").start(task);
        while (!halted && !task.isDone()) {
            Thread.sleep(1);
        }
        if (!halted) {
            throw new AssertionError("the work ended without halting, and gave " + task.get());
        }
    }

    /** Spins as the top frame. Returns at once if no tool is waiting, as in a warm-up. */
    public static Object halt() {
        while (halting) {
            halted = true;
        }
        return null;
    }

    public Thread thread() {
        return thread;
    }

    public int depthOf(String methodName) {
        return Arrays.stream(thread.getStackTrace())
                .map(StackTraceElement::getMethodName)
                .toList()
                .indexOf(methodName);
    }

    /** Lets the thread go on, and returns the result of its work. */
    public Object finish() throws Exception {
        halting = false;
        thread.join();
        return task.get();
    }

    /** Like the constructor, for an agent: the thread is also suspended. */
    public static Debuggee suspended(Callable<Object> work) throws Exception {
        Debuggee debuggee = new Debuggee(work);
        Jvmti.suspend(debuggee.thread);
        return debuggee;
    }

    /** Checks that the agent has published the payload, and that the thread ends up with it. */
    public void resumeAndExpect(Payload payload, Counters beforeAgent) throws Exception {
        Publication.assertHappenedSince(beforeAgent, Payload.OBJECTS);
        Publication.assertStaysInPlace(payload);
        Jvmti.resume(thread);
        assertSame(payload, finish(), "the object that the debuggee saw");
        payload.verify();
    }

    /** Passes the object on after a minor and a major, which move it if it is private. */
    public static Object afterLocalCollections(Object object) {
        Heap.minor();
        Heap.major();
        return object;
    }
}
