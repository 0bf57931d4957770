// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary The keys and pages of an index are born young, so that copying brings them together
 * @run main/othervm -Xmx256m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=never TestIndexes
 * @run main/othervm -Xmx256m -XX:-NumaGenVerify -XX:NumaGenLocalHeaps=never
 *      -XX:+UseCompactObjectHeaders -XX:-UseCompressedOops TestIndexes
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;

import java.util.Arrays;

public class TestIndexes {
    private static final int KEYS_PER_PAGE = 32;
    private static final int PAGES = 16 * KB;
    private static final int PAGES_PER_ROUND = 256;
    private static final int PATIENCE_ROUNDS = 20_000;
    private static final int CHECKED_ROUNDS = 400;

    private static final Key[][] KEYS = new Key[PAGES][KEYS_PER_PAGE];
    private static final Object[][] ROWS = new Object[PAGES][KEYS_PER_PAGE];
    private static final Object[][] VERSIONS = new Object[PAGES * KEYS_PER_PAGE / 4][];

    private static int page;
    private static int version;

    private record Key(int id) {}

    /** All that it allocates lasts equally long. */
    public static void main(String[] args) {
        int oldKeys = 0;
        int oldVersions = 0;
        for (int round = 0, checked = 0; checked < CHECKED_ROUNDS; round++) {
            assertLT(round, PATIENCE_ROUNDS, "rounds before rows are born old");
            for (int i = 0; i < PAGES_PER_ROUND; i++) {
                page = (page + 1) % PAGES;
                rewrite(KEYS[page], ROWS[page]);
            }
            if (Heap.isOld(ROWS[page][KEYS_PER_PAGE - 1])) {
                checked++;
                oldKeys += Heap.isOld(KEYS[page][KEYS_PER_PAGE - 1]) ? 1 : 0;
                oldVersions += Heap.isOld(VERSIONS[version]) ? 1 : 0;
            }
        }
        // A pause may tenure one just before it is looked at.
        assertLT(oldKeys, CHECKED_ROUNDS / 4, "keys that were born old");
        assertLT(oldVersions, CHECKED_ROUNDS / 4, "copies of pages that were born old");
    }

    private static void rewrite(Key[] keys, Object[] rows) {
        for (int i = 0; i < KEYS_PER_PAGE; i++) {
            keys[i] = new Key(i);
            rows[i] = new long[8];
            if (i % 4 == 0) {
                version = (version + 1) % VERSIONS.length;
                VERSIONS[version] = Arrays.copyOf(ROWS[(page + PAGES / 2) % PAGES], KEYS_PER_PAGE);
            }
        }
    }
}
