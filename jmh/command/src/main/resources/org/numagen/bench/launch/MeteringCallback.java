// SPDX-License-Identifier: GPL-2.0-only
import org.dacapo.harness.Callback;
import org.dacapo.harness.CommandLineArgs;
import org.numagen.jmh.support.IterationMeter;

/** Tells the meter of DaCapo's iterations. It is compiled against the user's jar, when needed. */
public final class MeteringCallback extends Callback {
    private final IterationMeter meter = new IterationMeter();

    public MeteringCallback(CommandLineArgs arguments) {
        super(arguments);
    }

    @Override
    public void start(String benchmark) {
        super.start(benchmark);
        meter.start(!isWarmup());
    }

    @Override
    public void stop(long duration) {
        meter.stop(!isWarmup());
        super.stop(duration);
    }

    @Override
    public boolean runAgain() {
        boolean again = super.runAgain();
        if (meter.hasEnough()) {
            mode = Mode.TIMING;
        }
        return again;
    }
}
