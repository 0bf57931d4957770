// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertEquals;

import jdk.test.whitebox.WhiteBox;

/** Takes the concurrent marking of old data through its steps, and lets no other marking start. */
public final class Marking implements AutoCloseable {
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();

    /**
     * Each takes at least one of the groups. A goal so tight that there are more needs its own
     * loop.
     */
    private static final int MAX_MIXED_PAUSES = 64;

    public Marking() {
        WHITE_BOX.concurrentGCAcquireControl();
    }

    /** Starts a marking, whose markers have not yet scanned anything. */
    public void start() {
        WHITE_BOX.concurrentGCRunTo(WHITE_BOX.AFTER_MARKING_STARTED);
    }

    /** Lets the markers run out of work, but holds back the finishing pause. */
    public void markAll() {
        WHITE_BOX.concurrentGCRunTo(WHITE_BOX.BEFORE_MARKING_COMPLETED);
    }

    /** Finishes the marking, but leaves the dead objects unscrubbed. */
    public void remark() {
        WHITE_BOX.concurrentGCRunTo(WHITE_BOX.G1_AFTER_REBUILD_STARTED);
    }

    public void scrub() {
        WHITE_BOX.concurrentGCRunToIdle();
    }

    /** Has young pauses until one has nothing left to evacuate. */
    public void evacuate() {
        for (int i = 0; i < MAX_MIXED_PAUSES; i++) {
            Counters before = Counters.read();
            Heap.youngPause();
            if (before.growthOf("old_evacuated_bytes") == 0) {
                return;
            }
        }
    }

    /** A whole marking and its evacuation, with a young pause at each step. */
    public void collect() {
        Counters before = Counters.read();
        markAll();
        Heap.youngPause();
        remark();
        Heap.youngPause();
        scrub();
        evacuate();
        assertEquals(1L, before.growthOf("old_markings"), "markings");
        assertEquals(0L, before.fullPausesSince(), "full pauses");
    }

    @Override
    public void close() {
        WHITE_BOX.concurrentGCReleaseControl();
    }
}
