// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertNotEquals;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import static numagen.testlib.Heap.KB;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;

/**
 * Sends old objects down routes into an old holder, in every tier, when only the barrier can tell
 * the collector of it: once the markers have passed the holder, and once the scrubber has.
 */
public final class OldRoutes {
    private static final Holder HOLDER = new Holder();
    private static final Holder WARM_UP_HOLDER = new Holder();
    private static final Payload WARM_UP_PAYLOAD = Payload.create(0);

    /** Keeps the holder's chunk out of the collection set. */
    private static final byte[][] BALLAST = new byte[512][KB];

    private static Object[] neighbourhood;
    private static WeakReference<Payload> source;
    private static long seed;

    private OldRoutes() {}

    public static void check(Route... routes) throws Throwable {
        Heap.fullPause();
        assertTrue(Heap.isOld(HOLDER) && Heap.isOld(BALLAST));
        try (Marking marking = new Marking()) {
            for (Tier tier : Tier.values()) {
                for (Route route : routes) {
                    System.out.println(tier + ": " + route.name());
                    Method method = route.senderMethod();
                    tier.prepare(
                            method, () -> route.sender().send(WARM_UP_HOLDER, WARM_UP_PAYLOAD));
                    sendWhileMarking(marking, route);
                    sendBeforeEvacuation(marking, route);
                    tier.assertRuns(method);
                }
            }
        }
    }

    /** Leaves an old payload between a megabyte of dead objects on either side. */
    private static void createPayload() {
        HOLDER.clear();
        neighbourhood = new Object[3];
        neighbourhood[0] = new byte[KB][KB];
        Heap.fullPause();
        neighbourhood[1] = Payload.create(++seed);
        source = new WeakReference<>((Payload) neighbourhood[1]);
        neighbourhood[2] = new byte[KB][KB];
        Heap.fullPause();
        neighbourhood[0] = null;
        neighbourhood[2] = null;
    }

    private static void send(Route route) throws Throwable {
        route.sender().send(HOLDER, source.get());
    }

    private static void sendWhileMarking(Marking marking, Route route) throws Throwable {
        createPayload();
        neighbourhood = null;
        marking.markAll();
        send(route);
        marking.scrub();
        assertArrived(route);
    }

    private static void sendBeforeEvacuation(Marking marking, Route route) throws Throwable {
        createPayload();
        marking.markAll();
        marking.scrub();
        long address = Heap.addressOf(source.get());
        send(route);
        marking.evacuate();
        assertNotEquals(address, Heap.addressOf(source.get()), "the payload's address");
        assertArrived(route);
    }

    private static void assertArrived(Route route) throws Exception {
        Payload received = (Payload) route.receiver().receive(HOLDER);
        assertSame(source.get(), received, "the payload");
        received.verify(seed);
    }
}
