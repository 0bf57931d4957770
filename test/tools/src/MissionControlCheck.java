// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;

import jdk.jfr.Configuration;
import jdk.jfr.Recording;

import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.util.IPreferenceValueProvider;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.IRule;
import org.openjdk.jmc.flightrecorder.rules.ResultProvider;
import org.openjdk.jmc.flightrecorder.rules.Severity;
import org.openjdk.jmc.flightrecorder.rules.jdk.memory.FullGcRule;
import org.openjdk.jmc.flightrecorder.rules.jdk.memory.GcPauseTargetRule;
import org.openjdk.jmc.flightrecorder.rules.util.RulesToolkit;

import java.nio.file.Path;
import java.util.concurrent.RunnableFuture;

/**
 * Mission Control's rules for full collections and for the pause target, where NumaGen has
 * displaced G1. The goal has to be one that no pause can miss.
 */
public final class MissionControlCheck {
    private MissionControlCheck() {}

    public static void main(String[] args) throws Exception {
        IItemCollection young =
                record(() -> Allocations.repeat(256, new Allocations()::sharedList));
        assertEquals(Severity.OK, evaluate(new FullGcRule(), young));
        assertEquals(Severity.OK, evaluate(new GcPauseTargetRule(), young));
        assertEquals(Severity.WARNING, evaluate(new FullGcRule(), record(System::gc)));
    }

    private static IItemCollection record(Runnable work) throws Exception {
        Path file = Path.of("mission-control.jfr");
        try (Recording recording = new Recording(Configuration.getConfiguration("default"))) {
            recording.start();
            work.run();
            recording.stop();
            recording.dump(file);
        }
        return JfrLoaderToolkit.loadEvents(file.toFile());
    }

    private static Severity evaluate(IRule rule, IItemCollection events) throws Exception {
        if (!RulesToolkit.matchesEventAvailabilityMap(events, rule.getRequiredEvents())) {
            return Severity.NA;
        }
        RunnableFuture<IResult> result =
                rule.createEvaluation(
                        events, IPreferenceValueProvider.DEFAULT_VALUES, new ResultProvider());
        result.run();
        return result.get().getSeverity();
    }
}
