// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

import java.util.concurrent.atomic.AtomicReference;

/** Of two private objects exactly one is installed, and both threads then see that one. */
@JCStressTest
@Outcome(
        id = {"1, 1", "2, 2"},
        expect = ACCEPTABLE,
        desc = "Both see the winner, intact")
@State
public class CompareAndSet {
    private final AtomicReference<Parcel> slot = new AtomicReference<>();

    @Actor
    public void first(II_Result result) {
        Parcel mine = new Parcel(1);
        Parcel winner = slot.compareAndSet(null, mine) ? mine : slot.get();
        Garbage.make();
        result.r1 = inspect(winner);
    }

    @Actor
    public void second(II_Result result) {
        Parcel mine = new Parcel(2);
        Parcel witness = slot.compareAndExchange(null, mine);
        Garbage.make();
        result.r2 = inspect(witness == null ? mine : witness);
    }

    private int inspect(Parcel winner) {
        return winner == slot.get() ? Parcel.inspect(winner) : Parcel.DAMAGED;
    }
}
