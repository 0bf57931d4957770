// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Local collections update what frames hold: locals, locks, exceptions and derived
 *      pointers
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenStressInterval=4096 TestFrames
 * @run main/othervm -Xbatch -Xmx64m -XX:NumaGenStressInterval=4096 -XX:-UseCompressedOops
 *      TestFrames
 */

import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;

import numagen.testlib.Counters;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Tier;

import java.lang.reflect.Method;

public class TestFrames {
    private static final int LENGTH = 500;

    @SuppressWarnings("serial")
    private static final class Parcel extends Exception {
        final Payload payload = Payload.create(2);

        Parcel() {
            super(null, null, false, false);
        }
    }

    public static void main(String[] args) throws Throwable {
        Method method = Tier.method(TestFrames.class, "work");
        for (Tier tier : Tier.values()) {
            tier.prepare(method, () -> work(3, 0));
            Counters start = Counters.read();
            work(LENGTH, 2 * KB);
            assertGT(start.growthOf("minor_collections"), 100L, "minor collections");
            tier.assertRuns(method);
        }
    }

    private static void work(int rounds, int garbage) {
        for (int round = 0; round < rounds; round++) {
            Payload locked = Payload.create(1);
            long[] cells = new long[rounds];
            synchronized (locked) {
                // C2 may keep a pointer to the middle of the array across the allocation.
                cells[round]++;
                cells[round] += new byte[garbage + round].clone().length;
                try {
                    throwWhileAllocating(garbage);
                } catch (Parcel parcel) {
                    parcel.payload.verify(2);
                }
                cells[round]++;
            }
            locked.verify(1);
            if (cells[round] != garbage + round + 2) {
                throw new AssertionError("an update of cell " + round + " was lost");
            }
        }
    }

    private static void throwWhileAllocating(int garbage) throws Parcel {
        try {
            throw new Parcel();
        } finally {
            Heap.churn(garbage);
        }
    }
}
