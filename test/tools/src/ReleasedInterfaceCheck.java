// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import javax.management.ObjectName;

/**
 * Usage: ReleasedInterfaceCheck RELEASED_JSON. Users' scripts and dashboards contain these names.
 * Add to them at a release, and remove none.
 */
public final class ReleasedInterfaceCheck {
    private static final List<String> BEANS =
            List.of(
                    "GarbageCollector,name=NumaGen Young",
                    "GarbageCollector,name=NumaGen Full",
                    "GarbageCollector,name=NumaGen Concurrent Cycles",
                    "MemoryPool,name=NumaGen Eden Space",
                    "MemoryPool,name=NumaGen Survivor Space",
                    "MemoryPool,name=NumaGen Old Gen");

    /** GC.heap_info has these besides the counters of the JSON. */
    private static final List<String> FURTHER_COUNTERS =
            List.of(
                    "old_markings",
                    "old_evacuated_bytes",
                    "pretenured_bytes",
                    "old_reused_bytes",
                    "followed_bytes",
                    "spread_bytes",
                    "refused_bytes",
                    "remote_chunks");

    private ReleasedInterfaceCheck() {}

    public static void main(String[] args) throws Exception {
        for (String bean : BEANS) {
            ObjectName name = new ObjectName("java.lang:type=" + bean);
            assertTrue(ManagementFactory.getPlatformMBeanServer().isRegistered(name), bean);
        }

        assertAnswers("GC.numagen", "Placement: ");
        assertAnswers("GC.numagen -format=text", "Placement: ");
        assertAnswers("GC.numagen_escapes start", "Escape profile started");
        Allocations.repeat(16, new Allocations()::sharedList);
        assertAnswers("GC.numagen_escapes", "Escape profile: ");
        assertAnswers("GC.numagen_escapes report -top=1 -stacks=stacks.txt", "Escape profile: ");
        assertTrue(Files.size(Path.of("stacks.txt")) > 0);
        assertAnswers("GC.numagen_escapes stop", "Escape profile: ");

        ObjectMapper parser = new ObjectMapper();
        JsonNode released = parser.readTree(new File(args[0]));
        JsonNode current = parser.readTree(jcmd("GC.numagen -format=json"));
        assertEquals(released.required("formatVersion"), current.required("formatVersion"));
        assertHasKeysOf(released, current, "");

        String heapInfo = jcmd("GC.heap_info");
        List<String> counters = new ArrayList<>(FURTHER_COUNTERS);
        released.required("counters").fieldNames().forEachRemaining(counters::add);
        for (String counter : counters) {
            assertTrue(heapInfo.contains(" " + counter + ": "), counter + " in " + heapInfo);
        }

        assertEventHas(
                "jdk.NumaGenStatistics",
                "sharedAllocated",
                "localAllocated",
                "diedLocally",
                "published",
                "promoted",
                "surrendered",
                "publications",
                "minorCollections",
                "majorCollections",
                "localCollectionTime",
                "optIns",
                "optOuts");
        assertEventHas(
                "jdk.NumaGenOptOut",
                "reason",
                "allocated",
                "escaped",
                "localHeapSize",
                "retryAfter");
    }

    private static void assertEventHas(String name, String... fields) {
        EventType event =
                FlightRecorder.getFlightRecorder().getEventTypes().stream()
                        .filter(type -> type.getName().equals(name))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("there is no event " + name));
        for (String field : fields) {
            assertNotNull(event.getField(field), name + "." + field);
        }
    }

    /** Without the first line, which is the pid. */
    private static String jcmd(String command) throws Exception {
        String output =
                JdkTool.run("jcmd", List.of(Long.toString(ProcessHandle.current().pid()), command));
        return output.substring(output.indexOf('\n'));
    }

    private static void assertAnswers(String command, String expected) throws Exception {
        String output = jcmd(command);
        assertTrue(output.contains(expected), command + ": " + output);
    }

    /** The keys under residentBytes are this machine's nodes. A null stands for any type. */
    private static void assertHasKeysOf(JsonNode released, JsonNode current, String path) {
        if (released.isNull() || current.isNull()) {
            return;
        }
        assertEquals(released.getNodeType(), current.getNodeType(), path);
        if (released.isArray()) {
            assertHasKeysOf(released.required(0), current.required(0), path + "[0]");
        } else if (!path.endsWith(".residentBytes")) {
            released.forEachEntry(
                    (key, value) ->
                            assertHasKeysOf(value, current.required(key), path + "." + key));
        }
    }
}
