// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

import java.util.concurrent.atomic.AtomicReference;

/** Two threads swap private objects through one slot, and none is lost or damaged. */
@JCStressTest
@Outcome(
        id = {"0, 1, 2", "2, 0, 1"},
        expect = ACCEPTABLE,
        desc = "One after the other")
@State
public class GetAndSet {
    private final AtomicReference<Parcel> slot = new AtomicReference<>();

    @Actor
    public void first(III_Result result) {
        result.r1 = swap(1);
    }

    @Actor
    public void second(III_Result result) {
        result.r2 = swap(2);
    }

    @Arbiter
    public void afterwards(III_Result result) {
        result.r3 = Parcel.inspect(slot.get());
    }

    private int swap(int tag) {
        Parcel previous = slot.getAndSet(new Parcel(tag));
        Garbage.make();
        return Parcel.inspect(previous);
    }
}
