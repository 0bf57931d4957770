// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A store into an object that was private a moment ago publishes, in whichever order they run. */
@JCStressTest
@Outcome(
        id = {"0, 1", "1, 1"},
        expect = ACCEPTABLE,
        desc = "Absent or intact, and intact in the end")
@State
public class StoreAfterPublication {
    private Object[] slot;

    @Actor
    public void writer() {
        Object[] box = new Object[1];
        slot = box;
        box[0] = new Parcel(1);
        Garbage.make();
    }

    @Actor
    public void reader(II_Result result) {
        Object[] box = slot;
        Garbage.make();
        result.r1 = Parcel.inspect(box == null ? null : box[0]);
    }

    @Arbiter
    public void afterwards(II_Result result) {
        result.r2 = Parcel.inspect(slot[0]);
    }
}
