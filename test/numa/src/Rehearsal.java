// SPDX-License-Identifier: GPL-2.0-only

/** Runs on the host, to list the classes that a probe loads when it first calls the kernel. */
final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws InterruptedException {
        Threads.start(Kernel::threadId).join();
    }
}
