// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** One thread copies private objects into an array while another copies them out of it. */
@JCStressTest
@Outcome(id = "[01], [02], 2", expect = ACCEPTABLE, desc = "Each element absent or intact")
@State
public class ArrayCopy {
    private static final int LENGTH = 20;

    private final Object[] shared = new Object[LENGTH];
    private final Parcel[] relayed = new Parcel[LENGTH];

    @Actor
    public void writer() {
        Object[] source = new Object[LENGTH];
        source[0] = new Parcel(1);
        source[LENGTH - 1] = new Parcel(2);
        System.arraycopy(source, 0, shared, 0, LENGTH);
        Garbage.make();
    }

    @Actor
    public void relay(III_Result result) {
        System.arraycopy(shared, 0, relayed, 0, LENGTH);
        Garbage.make();
        result.r1 = Parcel.inspect(relayed[0]);
        result.r2 = Parcel.inspect(relayed[LENGTH - 1]);
    }

    @Arbiter
    public void afterwards(III_Result result) {
        result.r3 = Parcel.inspect(shared[LENGTH - 1]);
    }
}
