// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A terabyte heap whose neighbouring granules lie on different nodes needs under
 *          10,000 mappings
 * @run main/othervm -Xms16m -Xmx1t -XX:NumaGenFakeNodes=64 -Xlog:gc+init:gc.log
 *      TestTerabyteMappings
 */

import static jdk.test.lib.Asserts.assertGT;
import static jdk.test.lib.Asserts.assertLT;

import numagen.testlib.GcLog;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.nio.file.Files;
import java.nio.file.Path;

/** A terabyte cannot be committed here, so this measures some granules and scales up. */
public class TestTerabyteMappings {
    private static final int MAX_MAPPINGS = 10_000;

    public static void main(String[] args) throws Exception {
        long granule = Long.parseLong(GcLog.find("Granule Size: (\\d+)G").get(0).group(1)) << 30;
        Runtime runtime = Runtime.getRuntime();
        Threads.inAnotherThread(() -> Payload.create(0));
        long mappingsBefore = mappings();
        long committedBefore = runtime.totalMemory();

        // Each thread lands on another fake node, which takes a granule of its own.
        for (int i = 0; i < 16; i++) {
            Threads.inAnotherThread(() -> Payload.create(0));
        }

        long granules = (runtime.totalMemory() - committedBefore) / granule;
        long mappings = mappings() - mappingsBefore;
        assertGT(granules, 7L, "granules taken");
        assertGT(mappings, granules, "fake nodes must split mappings as real ones do");
        long whenFull = mappings * (runtime.maxMemory() / granule) / granules;
        assertLT(mappingsBefore + whenFull, (long) MAX_MAPPINGS, "mappings when full");
    }

    private static long mappings() throws Exception {
        return Files.readAllLines(Path.of("/proc/self/maps")).size();
    }
}
