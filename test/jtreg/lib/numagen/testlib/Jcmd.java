// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertThrows;
import static jdk.test.lib.Asserts.assertTrue;

/**
 * Runs jcmd's commands in the calling thread. It goes straight to the VM, because the MBean server
 * is slow to start and publishes objects of its own, which would blur the counters.
 */
@SuppressWarnings("restricted")
public final class Jcmd {
    static {
        System.loadLibrary("Jcmd");
    }

    private Jcmd() {}

    public static native String run(String command);

    public static void assertRefuses(String command, String cause) {
        String message = assertThrows(Exception.class, () -> run(command), command).getMessage();
        assertTrue(message.contains(cause), "'" + message + "' names " + cause);
    }
}
