// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Two threads lock and hash an object while it is being published, and lose neither. */
@JCStressTest
@Outcome(
        id = {"1, 1", "2, 2"},
        expect = ACCEPTABLE,
        desc = "One visit or two, all counted with one hash")
@State
public class LockAndHash {
    private static final class Room {
        int visits;
        int hash;
    }

    private volatile Room slot;

    @Actor
    public void owner() {
        Room room = new Room();
        synchronized (room) {
            slot = room;
            visit(room);
        }
    }

    @Actor
    public void guest(II_Result result) {
        Room room = slot;
        if (room != null) {
            synchronized (room) {
                visit(room);
            }
        }
        result.r1 = room == null ? 1 : 2;
    }

    @Arbiter
    public void afterwards(II_Result result) {
        result.r2 = slot.hash == System.identityHashCode(slot) ? slot.visits : Parcel.DAMAGED;
    }

    private static void visit(Room room) {
        int visits = room.visits;
        if (visits == 0) {
            room.hash = System.identityHashCode(room);
        }
        Garbage.make();
        room.visits = visits + 1;
    }
}
