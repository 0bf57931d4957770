// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary An agent can force a return value on a thread, throw into it, and see its monitors
 * @run main/othervm/native -agentlib:Jvmti -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestJvmtiThreadControl
 */

import numagen.testlib.Counters;
import numagen.testlib.Debuggee;
import numagen.testlib.Jvmti;
import numagen.testlib.Payload;

public class TestJvmtiThreadControl {
    @SuppressWarnings("serial")
    private static final class Stop extends RuntimeException {
        final Payload payload = Payload.create(2);
    }

    public static void main(String[] args) throws Exception {
        forceEarlyReturn();
        stopThread();
        ownedMonitor();
    }

    private static void forceEarlyReturn() throws Exception {
        Debuggee debuggee =
                Debuggee.suspended(() -> Debuggee.afterLocalCollections(Debuggee.halt()));
        Payload payload = Payload.createAcrossMinor(1);
        Counters start = Counters.read();
        Jvmti.forceEarlyReturn(debuggee.thread(), payload);
        debuggee.resumeAndExpect(payload, start);
    }

    private static void stopThread() throws Exception {
        Debuggee debuggee = Debuggee.suspended(TestJvmtiThreadControl::haltUntilStopped);
        Stop stop = new Stop();
        Counters start = Counters.read();
        Jvmti.stopThread(debuggee.thread(), stop);
        debuggee.resumeAndExpect(stop.payload, start);
    }

    private static Object haltUntilStopped() {
        try {
            while (true) {
                Debuggee.halt();
            }
        } catch (Stop stop) {
            return Debuggee.afterLocalCollections(stop.payload);
        }
    }

    private static void ownedMonitor() throws Exception {
        Debuggee debuggee = Debuggee.suspended(TestJvmtiThreadControl::haltLocked);
        Counters start = Counters.read();
        debuggee.resumeAndExpect((Payload) Jvmti.ownedMonitor(debuggee.thread()), start);
    }

    private static Object haltLocked() {
        Payload payload = Payload.create(3);
        synchronized (payload) {
            Debuggee.halt();
            return Debuggee.afterLocalCollections(payload);
        }
    }
}
