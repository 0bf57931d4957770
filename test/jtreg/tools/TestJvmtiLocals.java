// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A debugger can read and write another thread's locals, scalar-replaced ones
 *      included
 * @run main/othervm/native -agentlib:Jvmti -Xbatch -Xmx128m -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenMaxLocalHeapSize=512k TestJvmtiLocals
 */

import numagen.testlib.Counters;
import numagen.testlib.Debuggee;
import numagen.testlib.Jvmti;
import numagen.testlib.Payload;
import numagen.testlib.Publication;
import numagen.testlib.Tier;

import java.lang.reflect.Method;

public class TestJvmtiLocals {
    private static final int PAYLOAD_SLOT = 0;
    private static final int BOX_SLOT = 1;

    private static final class Box {
        Payload content;
    }

    public static void main(String[] args) throws Throwable {
        Method method = Tier.method(TestJvmtiLocals.class, "hold");
        Tier.Call[] checks = {TestJvmtiLocals::get, TestJvmtiLocals::getBox, TestJvmtiLocals::set};
        for (Tier tier : Tier.values()) {
            for (Tier.Call check : checks) {
                tier.prepare(method, () -> hold(Payload.create(0)));
                check.run();
            }
        }
    }

    // C2 replaces the box by its field. The agent's thread then has to allocate it.
    private static Payload hold(Payload payload) {
        Box box = new Box();
        box.content = payload;
        Debuggee.halt();
        return box.content == payload ? box.content : payload;
    }

    private static Debuggee startSuspended() throws Exception {
        return Debuggee.suspended(() -> Debuggee.afterLocalCollections(hold(Payload.create(1))));
    }

    private static void get() throws Exception {
        Debuggee debuggee = startSuspended();
        Counters start = Counters.read();
        Object payload = Jvmti.getLocal(debuggee.thread(), debuggee.depthOf("hold"), PAYLOAD_SLOT);
        debuggee.resumeAndExpect((Payload) payload, start);
    }

    private static void getBox() throws Exception {
        Debuggee debuggee = startSuspended();
        Counters start = Counters.read();
        Box box = (Box) Jvmti.getLocal(debuggee.thread(), debuggee.depthOf("hold"), BOX_SLOT);
        Publication.assertStaysInPlace(box);
        debuggee.resumeAndExpect(box.content, start);
    }

    private static void set() throws Exception {
        Debuggee debuggee = startSuspended();
        Payload payload = Payload.createAcrossMinor(2);
        Counters start = Counters.read();
        Jvmti.setLocal(debuggee.thread(), debuggee.depthOf("hold"), PAYLOAD_SLOT, payload);
        debuggee.resumeAndExpect(payload, start);
    }
}
