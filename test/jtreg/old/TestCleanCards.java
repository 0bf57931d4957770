// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Stores between old objects leave a pause next to no cards to read, marking or not
 * @run main/othervm -Xms128m -Xmx128m -XX:NumaGenLocalHeaps=never -XX:MaxGCPauseMillis=2
 *      -XX:-NumaGenVerify -XX:+VerifyDuringGC -Xlog:gc+remset=debug:gc.log TestCleanCards
 * @run main/othervm -Xms128m -Xmx128m -XX:NumaGenLocalHeaps=always -XX:MaxGCPauseMillis=2
 *      -XX:-NumaGenVerify -XX:+VerifyDuringGC -Xlog:gc+remset=debug:gc.log -XX:TieredStopAtLevel=1
 *      TestCleanCards
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;

public class TestCleanCards {
    private static final int DISTINCT = 64 * KB;

    /** It takes 16 MB. */
    private static final Long[] TABLE = new Long[4096 * KB];

    public static void main(String[] args) throws Exception {
        Arrays.setAll(TABLE, i -> i < DISTINCT ? Long.valueOf(i) : TABLE[i % DISTINCT]);
        try (Marking marking = new Marking()) {
            Heap.fullPause();
            assertFewCardsAfter(TestCleanCards::shuffle);
            assertFewCardsAfter(TestCleanCards::rotate);
            marking.start();
            assertFewCardsAfter(TestCleanCards::shuffle);
            marking.scrub();
        }
        long sum = Arrays.stream(TABLE).mapToLong(Long::longValue).sum();
        assertEquals((DISTINCT - 1L) * TABLE.length / 2, sum, "the elements' sum");
    }

    private static void assertFewCardsAfter(Runnable stores) throws IOException {
        stores.run();
        Heap.youngPause();
        int kilobytes = Integer.parseInt(GcLog.find("Dirty cards: (\\d+)K").getLast().group(1));
        assertLT(kilobytes, 8 * KB, "kilobytes on dirty cards");
    }

    private static void shuffle() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < TABLE.length; i += 16) {
            int other = random.nextInt(TABLE.length);
            Long element = TABLE[i];
            TABLE[i] = TABLE[other];
            TABLE[other] = element;
        }
    }

    private static void rotate() {
        Long first = TABLE[0];
        System.arraycopy(TABLE, 1, TABLE, 0, TABLE.length - 1);
        TABLE[TABLE.length - 1] = first;
    }
}
