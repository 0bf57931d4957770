// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RingTest {
    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void everyFormGivesItsBuffersBackInOrderAndEnds() {
        for (Ring.Form form : Ring.Form.values()) {
            Ring ring = new Ring();
            ring.form = form;
            ring.size = 333; // Batches end in the middle of the ring.
            ring.start();
            ring.run();
            ring.stop();
        }
    }
}
