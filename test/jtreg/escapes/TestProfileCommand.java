// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary GC.numagen_escapes refuses bad arguments, starts afresh, and labels publications that
 *      have no store
 * @run main/othervm -Xmx128m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestProfileCommand
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Jcmd;
import numagen.testlib.Threads;
import numagen.testlib.Tier;

import java.lang.ref.Reference;

public class TestProfileCommand {
    private static final String COMMAND = "GC.numagen_escapes ";
    private static final int PATIENCE = 1000;

    public static void main(String[] args) throws Throwable {
        assertTrue(Jcmd.run(COMMAND).contains("no escape profile yet"), "a report before a start");
        Jcmd.assertRefuses(COMMAND + "pause", "Invalid action");
        Jcmd.assertRefuses(COMMAND + "report -top=0", "Invalid -top");
        Jcmd.assertRefuses(COMMAND + "report -stacks", "-stacks");
        Jcmd.assertRefuses(COMMAND + "start -stacks=stacks.txt", "Invalid -stacks");

        profileUntil("Leak$Order at ", () -> Leak.repeat(10, Leak.Kind.FIELD, KB));
        Jcmd.assertRefuses(COMMAND + "report -stacks=missing/stacks", "missing/stacks");

        profileUntil("at [promotion]", TestProfileCommand::promoteHolderOfNewData);
        assertFalse(Jcmd.run(COMMAND).contains("Leak$Order"), "samples from before the start");

        profileUntil("at [frozen frames]", TestProfileCommand::freezePrivateData);
    }

    private static void profileUntil(String place, Tier.Call work) throws Throwable {
        Jcmd.run(COMMAND + "start");
        for (int round = 0; !Jcmd.run(COMMAND + "report -top=1000").contains(place); round++) {
            assertLT(round, PATIENCE, "rounds without " + place);
            work.run();
        }
    }

    /** A major promotes the old holder, and so has to publish the new array in it. */
    private static void promoteHolderOfNewData() {
        Object[] holder = new Object[1];
        Object[] hoard = null;
        for (int kept = 0; kept < KB; kept++) {
            hoard = new Object[] {hoard, new byte[KB]};
            holder[0] = hoard;
        }
        Reference.reachabilityFence(holder);
    }

    private static void freezePrivateData() throws Exception {
        Threads.runAll(
                Thread.ofVirtual(),
                1,
                _ -> {
                    byte[] data = new byte[16 * KB];
                    Thread.yield();
                    Reference.reachabilityFence(data);
                });
    }
}
