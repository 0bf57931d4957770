// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A terabyte heap on several nodes costs little memory
 * @run main/othervm -Xms16m -Xmx1t -XX:NumaGenFakeNodes=4 -XX:NumaGenPlacement=interleave
 *      TestHugeReservation
 */

import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.MB;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Heap;
import numagen.testlib.Payload;

public class TestHugeReservation {
    public static void main(String[] args) throws Exception {
        Payload payload = Payload.create(1);
        Heap.youngPause();
        Heap.fullPause();
        payload.verify(1);

        assertLT(WhiteBox.getWhiteBox().rss(), 1024L * MB, "resident bytes");
    }
}
