// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

/** The functions of the agent that -agentlib:Jvmti loads. Any JVMTI error ends the VM. */
public final class Jvmti {
    private Jvmti() {}

    public static native void suspend(Thread thread);

    public static native void resume(Thread thread);

    public static native Object getLocal(Thread thread, int depth, int slot);

    public static native void setLocal(Thread thread, int depth, int slot, Object value);

    public static native void forceEarlyReturn(Thread thread, Object value);

    public static native void stopThread(Thread thread, Throwable exception);

    /** The thread must own exactly one monitor. */
    public static native Object ownedMonitor(Thread thread);

    public static native void setTag(Object object, long tag);

    public static native Object[] objectsWithTag(long tag);

    /** Tags the instances that IterateThroughHeap finds. */
    public static native void tagInstances(Class<?> type, long tag);

    /** Tags the instances that FollowReferences finds. */
    public static native void tagReachableInstances(Class<?> type, long tag);

    /** Has the VM report to the agent about one allocation per interval. */
    public static native void startSampling(int intervalBytes);

    /** Runs the action once, between this thread's allocation of an object and its first use. */
    public static native void atNextSampleOf(Class<?> type, Runnable action);

    public static native void stopSampling();

    public static native long allocationSamples();
}
