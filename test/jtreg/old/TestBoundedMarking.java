// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Cards that are dirtied faster than the markers read them do not pile up, and lose nothing
 * @run main/othervm -Xmx128m -XX:NativeMemoryTracking=summary -XX:-NumaGenVerify -XX:+VerifyDuringGC
 *      TestBoundedMarking
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Heap;
import numagen.testlib.Jcmd;
import numagen.testlib.Marking;
import numagen.testlib.Payload;

public class TestBoundedMarking {
    private static final int SLOTS_PER_CARD = 128;
    private static final int PAUSES = 100;
    private static final Payload[] TABLE = new Payload[1024 * KB];

    public static void main(String[] args) {
        Heap.fullPause();
        try (Marking marking = new Marking()) {
            marking.markAll();
            long before = nativeKilobytes();
            for (int pause = 0; pause < PAUSES; pause++) {
                Payload common = Payload.create(0);
                for (int slot = 0; slot < TABLE.length; slot += SLOTS_PER_CARD) {
                    TABLE[slot] = common;
                }
                TABLE[pause * SLOTS_PER_CARD + 1] = Payload.create(pause);
                Heap.youngPause();
            }
            assertLT(nativeKilobytes() - before, 2L * KB, "further kilobytes of native memory");
            marking.scrub();
        }
        for (int pause = 0; pause < PAUSES; pause++) {
            TABLE[pause * SLOTS_PER_CARD + 1].verify(pause);
        }
    }

    private static long nativeKilobytes() {
        OutputAnalyzer summary = new OutputAnalyzer(Jcmd.run("VM.native_memory"));
        return Long.parseLong(summary.firstMatch(" GC \\(reserved.*\\s+\\(malloc=(\\d+)KB", 1));
    }
}
