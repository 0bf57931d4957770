// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static numagen.tools.Allocations.MB;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.management.ThreadMXBean;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

import javax.management.ObjectName;

/** Usage: JsonReportCheck FAKE_NODES. Reads GC.numagen's JSON from jcmd and from the bean. */
public final class JsonReportCheck {
    private static final ObjectMapper PARSER =
            JsonMapper.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .build();

    private static final List<String> AWKWARD_NAMES =
            List.of(
                    "",
                    "\"quoted\", back\\slash\\",
                    "new\nline\r\ttab",
                    "before\0after",
                    "%s%n 100%",
                    "Größe 線程",
                    "😀",
                    "half " + Character.MIN_HIGH_SURROGATE,
                    "long".repeat(2000));

    private static final int WORK_MB = 128;
    private static final int SHARED_MB = 24; // Twice this is less than a thread waits to try again.
    private static final long CHUNK_BYTES = 256 * 1024;

    private final int fakeNodes;
    private final List<Thread> idlers;
    private final Thread sharer;
    private final Thread keeper;

    /** The keeper comes last, because a pause would take its local heap. */
    private JsonReportCheck(int fakeNodes) {
        this.fakeNodes = fakeNodes;
        Allocations allocations = new Allocations();
        idlers = AWKWARD_NAMES.stream().map(name -> parkAfter(name, () -> {})).toList();
        sharer = parkAfter("sharer", () -> optOutTwice(allocations));
        System.gc();
        keeper = parkAfter("keeper", () -> Allocations.repeat(WORK_MB, allocations::privateList));
    }

    /** Pauses give a thread one further trial, which would hide its reason if it came later. */
    private static void optOutTwice(Allocations allocations) {
        Allocations.repeat(SHARED_MB, allocations::sharedList);
        Object regained = allocations.privateList();
        System.gc();
        Allocations.repeat(SHARED_MB, allocations::sharedList);
        Reference.reachabilityFence(regained);
    }

    public static void main(String[] args) throws Exception {
        JsonReportCheck check = new JsonReportCheck(Integer.parseInt(args[0]));
        String fromJcmd = askJcmd();
        String fromBean = askBean();
        for (String json : List.of(fromJcmd, fromBean)) {
            System.out.println(json);
            check.verify(PARSER.readTree(json));
        }
    }

    private static Thread parkAfter(String name, Runnable work) {
        CompletableFuture<Thread> worked = new CompletableFuture<>();
        Runnable body =
                () -> {
                    work.run();
                    worked.complete(Thread.currentThread());
                    while (true) {
                        LockSupport.park();
                    }
                };
        Thread.ofPlatform().daemon().name(name).start(body);
        return worked.join();
    }

    private static String askJcmd() throws Exception {
        String pid = Long.toString(ProcessHandle.current().pid());
        String output = JdkTool.run("jcmd", List.of(pid, "GC.numagen", "-format=json"));
        return output.substring(output.indexOf('\n')); // jcmd's first line is the pid.
    }

    private static String askBean() throws Exception {
        return (String)
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "gcNumagen",
                                new Object[] {new String[] {"-format=json"}},
                                new String[] {String[].class.getName()});
    }

    private void verify(JsonNode report) throws Exception {
        assertEquals(1, number(report, "formatVersion"));
        String placement = report.required("placement").textValue();
        assertTrue(List.of("local", "kernel").contains(placement), placement);
        assertEquals(kernelBalancing(), report.required("numaBalancing").toString());
        verifyNodes(report.required("nodes"), placement.equals("local"));
        verifyThreads(report.required("threads"), placement.equals("local"));
        assertTrue(number(report.required("counters"), "died_locally_bytes") > WORK_MB / 2 * MB);
    }

    private static String kernelBalancing() throws Exception {
        Path setting = Path.of("/proc/sys/kernel/numa_balancing");
        return Files.exists(setting)
                ? Boolean.toString(!Files.readAllLines(setting).getFirst().equals("0"))
                : "null";
    }

    /** A VM that may not bind memory may not be able to ask where it is either. */
    private void verifyNodes(JsonNode nodes, boolean canAskKernel) {
        long bytes = 0;
        long resident = 0;
        for (JsonNode node : nodes) {
            assertEquals(number(node, "chunks") * CHUNK_BYTES, number(node, "bytes"));
            assertEquals(number(node, "usedChunks") * CHUNK_BYTES, number(node, "usedBytes"));
            assertTrue(number(node, "usedChunks") <= number(node, "chunks"), node::toString);
            assertEquals(0, number(node, "remoteFallbacks"));
            bytes += number(node, "bytes");
            resident +=
                    node.required("residentBytes").valueStream().mapToLong(JsonNode::asLong).sum();
        }
        assertTrue(bytes > 0 && bytes <= Runtime.getRuntime().maxMemory(), "bytes: " + bytes);
        assertTrue(resident <= bytes, "resident: " + resident);
        assertTrue(resident > MB || !canAskKernel, "resident: " + resident);
        if (fakeNodes > 0) {
            assertEquals(
                    LongStream.range(0, fakeNodes).boxed().toList(),
                    nodes.valueStream().map(node -> number(node, "id")).toList());
        }
    }

    private void verifyThreads(JsonNode threads, boolean canAskKernel) {
        for (Thread idler : idlers) {
            JsonNode row = rowOf(idler, threads);
            assertEquals("shared", row.required("mode").textValue());
            assertEquals(0, number(row, "localHeapBytes"));
            assertEquals(0, number(row, "minorCollections") + number(row, "majorCollections"));
            assertTrue(row.required("escapeRate").isNull(), row::toString);
            assertEquals(0, number(row, "optOuts"));
            assertTrue(row.required("optOutReason").isNull(), row::toString);
        }

        JsonNode shared = rowOf(sharer, threads);
        assertEquals("shared", shared.required("mode").textValue());
        assertEquals(1, shared.required("escapeRate").doubleValue(), 0.1, shared::toString);
        assertTrue(number(shared, "optOuts") > 0, shared::toString);
        assertEquals("most bytes escape", shared.required("optOutReason").textValue());

        JsonNode kept = rowOf(keeper, threads);
        assertEquals("local", kept.required("mode").textValue());
        assertTrue(number(kept, "localHeapBytes") > 0, kept::toString);
        assertTrue(number(kept, "minorCollections") > 0, kept::toString);
        assertTrue(kept.required("escapeRate").isDouble(), kept::toString);
        assertEquals(0, kept.required("escapeRate").doubleValue(), 0.1, kept::toString);
        if (fakeNodes > 0) {
            assertTrue(number(kept, "node") < fakeNodes, kept::toString);
            assertTrue(kept.required("shareOnNode").isNull(), "no page is on a fake node");
        } else if (canAskKernel) {
            assertTrue(kept.required("shareOnNode").isDouble(), kept::toString);
            // With several nodes, the scheduler may just have moved the thread.
            boolean hasOneNode = !Files.exists(Path.of("/sys/devices/system/node/node1"));
            assertEquals(1, kept.get("shareOnNode").doubleValue(), hasOneNode ? 0 : 1);
        }
    }

    private static JsonNode rowOf(Thread thread, JsonNode threads) {
        JsonNode row =
                threads.valueStream()
                        .filter(candidate -> number(candidate, "id") == thread.threadId())
                        .findFirst()
                        .orElseThrow();
        assertEquals(thread.getName(), row.required("name").textValue());
        long allocated =
                ManagementFactory.getPlatformMXBean(ThreadMXBean.class)
                        .getThreadAllocatedBytes(thread.threadId());
        assertEquals(allocated, number(row, "allocatedBytes"), 64 * 1024.0, row::toString);
        return row;
    }

    private static long number(JsonNode object, String key) {
        assertTrue(object.required(key).isIntegralNumber(), key + " in " + object);
        return object.get(key).longValue();
    }
}
