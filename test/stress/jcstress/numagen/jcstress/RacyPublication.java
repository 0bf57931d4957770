// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** A plain store publishes: the reader sees nothing, or final fields that outlast collections. */
@JCStressTest
@Outcome(
        id = {"0, 0", "1, 1"},
        expect = ACCEPTABLE,
        desc = "Absent, or intact both times")
@State
public class RacyPublication {
    private Object slot;

    @Actor
    public void writer() {
        slot = new Parcel(1);
        Garbage.make();
    }

    @Actor
    public void reader(II_Result result) {
        Object seen = slot;
        result.r1 = Parcel.inspect(seen);
        Garbage.make();
        result.r2 = Parcel.inspect(seen);
    }
}
