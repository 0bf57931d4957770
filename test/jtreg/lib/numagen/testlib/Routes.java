// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertSame;
import static jdk.test.lib.Asserts.assertTrue;

import java.lang.reflect.Method;

/**
 * Sends private objects down routes in every tier, and checks what arrives. Without local heaps
 * there is nothing to publish, and what remains under test is the barrier's card mark.
 */
public final class Routes {
    private static final Holder OLD_HOLDER = new Holder();
    private static final Holder WARM_UP_HOLDER = new Holder();
    private static final Payload WARM_UP_PAYLOAD = Payload.create(0);

    private static Holder youngHolder;
    private static long lastSeed;

    private Routes() {}

    public static void check(Route... routes) throws Throwable {
        Heap.fullPause();
        assertTrue(Heap.isOld(OLD_HOLDER), "a full pause makes its survivors old");
        for (Tier tier : Tier.values()) {
            for (Route route : routes) {
                System.out.println(tier + ": " + route.name());
                Method method = route.senderMethod();
                tier.prepare(method, () -> route.sender().send(WARM_UP_HOLDER, WARM_UP_PAYLOAD));
                check(route);
                tier.assertRuns(method);
            }
        }
    }

    private static void check(Route route) throws Throwable {
        // The pause cleans the old holder's cards, and leaves room to work without another pause.
        OLD_HOLDER.clear();
        Heap.youngPause();

        youngHolder = new Holder(); // Public, but amid private objects.
        assertArrived(route, youngHolder, send(route, youngHolder));

        Payload payload = send(route, OLD_HOLDER);
        assertArrived(route, OLD_HOLDER, payload);

        // This pause moves the payload, and finds the old holder's slot only if its card is dirty.
        assertFalse(Heap.isOld(payload), "the payload is young");
        Heap.youngPause();
        assertArrived(route, OLD_HOLDER, payload);
    }

    private static Payload send(Route route, Holder holder) throws Throwable {
        if (!Heap.hasLocalHeaps()) {
            Payload payload = Payload.create(++lastSeed);
            route.sender().send(holder, payload);
            return payload;
        }
        Payload payload = Payload.createAcrossMinor(++lastSeed);
        Counters start = Counters.read();
        route.sender().send(holder, payload);
        Publication.assertHappenedSince(start, Payload.OBJECTS);
        Publication.assertStaysInPlace(payload);
        return payload;
    }

    private static void assertArrived(Route route, Holder holder, Payload sent) throws Exception {
        Route.Receiver receiver = route.receiver() != null ? route.receiver() : _ -> sent;
        Payload received =
                Threads.inAnotherThread(
                        () -> {
                            Payload payload = (Payload) receiver.receive(holder);
                            payload.verify(lastSeed);
                            return payload;
                        });
        assertSame(sent, received, "the object that the other thread received");
    }
}
