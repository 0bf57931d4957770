// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The summary at exit agrees with what the program did, with the counters and with the log
 * @run driver TestExitSummary
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLTE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;
import static numagen.testlib.Numbers.assertNear;
import static numagen.testlib.Numbers.read;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.ChildVm;
import numagen.testlib.Heap;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

public class TestExitSummary {
    private static final String SHARES =
            "Allocated #M: #% died locally, #% published, #% promoted, #% surrendered,"
                    + " #% born public";
    private static final String LOCAL = "Local collections: # minor, # major, #ms in all threads";
    private static final String PAUSES = "Pauses: # young, # full, #ms";

    /** Of 100 MB, 70 die locally, 20 are published and 10 are too large to be private. */
    static class Program {
        private static Object shared;

        public static void main(String[] args) {
            Heap.churn(70 * MB);
            for (int i = 0; i < 20 * KB; i++) {
                shared = new byte[KB - 16];
            }
            Heap.youngPause();
            shared = new byte[10 * MB];
            Heap.major();
            System.gc();
        }
    }

    public static void main(String[] args) throws Exception {
        OutputAnalyzer log =
                ChildVm.run(
                                "-Xmx64m -XX:NumaGenLocalHeaps=always"
                                        + " -XX:NumaGenMaxLocalHeapSize=512k -Xlog:gc,gc+stats",
                                Program.class)
                        .shouldHaveExitValue(0);
        log.reportDiagnosticSummary();
        checkShares(log);
        checkLocalCollections(log);
        checkPauses(log);

        // Nothing to divide by must not show.
        ChildVm.start("-XX:NumaGenLocalHeaps=never -Xlog:gc+stats")
                .shouldContain("0.0% died locally")
                .shouldContain("Local collections: 0 minor, 0 major, 0.0ms in all threads")
                .shouldContain("Pauses: 0 young, 0 full, 0.0ms")
                .shouldContain("Old data: 0 concurrent markings")
                .shouldNotMatch("(?i)cycles|concurrently_freed");
    }

    private static void checkShares(OutputAnalyzer log) {
        double total = read(log, SHARES, 1) * MB;
        assertNear(104, total / MB, 5, "megabytes allocated");
        assertNear(70, read(log, SHARES, 2), 4, "share that died locally");
        assertNear(20, read(log, SHARES, 3), 2, "share published");
        assertGT(read(log, SHARES, 4), 0.0, "share promoted");
        assertNear(10, read(log, SHARES, 6), 2, "share born public");

        List<String> fates =
                List.of("died_locally", "published", "promoted", "surrendered", "shared_allocated");
        double counted =
                counter(log, "local_allocated_bytes") + counter(log, "shared_allocated_bytes");
        for (int i = 0; i < fates.size(); i++) {
            double share = 100 * counter(log, fates.get(i) + "_bytes") / counted;
            assertNear(share, read(log, SHARES, i + 2), 0.1, fates.get(i));
        }
    }

    private static void checkLocalCollections(OutputAnalyzer log) {
        assertEquals(counter(log, "minor_collections"), read(log, LOCAL, 1));
        assertEquals(counter(log, "major_collections"), read(log, LOCAL, 2));
        assertNear(counter(log, "local_collection_nanos") / 1e6, read(log, LOCAL, 3), 0.1, "ms");
    }

    private static void checkPauses(OutputAnalyzer log) {
        double[] young = loggedMillis(log, "Young");
        double[] full = loggedMillis(log, "Full");
        assertEquals((double) young.length, read(log, PAUSES, 1), "young pauses");
        assertEquals((double) full.length, read(log, PAUSES, 2), "full pauses");
        // The log's timer starts before the summary's, and stops after it.
        double logged = Arrays.stream(young).sum() + Arrays.stream(full).sum();
        assertLTE(read(log, PAUSES, 3), logged + 0.1, "milliseconds in pauses");
        assertGT(read(log, PAUSES, 3), logged / 2, "milliseconds in pauses");
    }

    private static double[] loggedMillis(OutputAnalyzer log, String kind) {
        return Pattern.compile("Pause " + kind + " .* ([\\d.]+)ms")
                .matcher(log.getStdout())
                .results()
                .mapToDouble(pause -> Double.parseDouble(pause.group(1)))
                .toArray();
    }

    private static double counter(OutputAnalyzer log, String name) {
        return read(log, " " + name + ": #", 1);
    }
}
