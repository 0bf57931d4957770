// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary A remark reads only those references whose referents the markers have not found
 * @run main/othervm -Xmx128m -XX:-NumaGenVerify -XX:+VerifyDuringGC -Xlog:gc+ref=debug:gc.log
 *      TestPrecleaning
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGTE;
import static jdk.test.lib.Asserts.assertLT;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Marking;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

public class TestPrecleaning {
    private static final int LINKS = 100_000;
    private static final int LINKS_PER_DEAD = 100;
    private static final int REACH = 1000;

    /** A marker reads a link's reference long before it comes to the referent. */
    private static final class Link extends WeakReference<Object> {
        private final Link next;

        Link(Object referent, Link next) {
            super(referent);
            this.next = next;
        }
    }

    private static List<Object> referents = new ArrayList<>();
    private static Link first;

    public static void main(String[] args) throws Exception {
        build();
        try (Marking marking = new Marking()) {
            // A marking that is abandoned must leave its references as it has found them.
            marking.markAll();
            Heap.fullPause();
            marking.scrub();

            referents = null;
            marking.markAll();
            marking.scrub();
        }
        int listed = Integer.parseInt(GcLog.find("Old references: (\\d+)").getLast().group(1));
        assertGTE(listed, LINKS / LINKS_PER_DEAD);
        assertLT(listed, 2 * LINKS / LINKS_PER_DEAD, "references left to the remark");

        int cleared = 0;
        for (Link link = first; link != null; link = link.next) {
            cleared += link.refersTo(null) ? 1 : 0;
        }
        assertEquals(LINKS / LINKS_PER_DEAD, cleared, "cleared references");
    }

    private static void build() {
        List<Link> links = new ArrayList<>(List.of(new Link(TestPrecleaning.class, null)));
        for (int i = 1; i <= LINKS; i++) {
            Object referent = links.get(Math.max(0, i - REACH));
            if (i % LINKS_PER_DEAD == 0) {
                referent = new Object();
                referents.add(referent);
            }
            links.add(new Link(referent, links.getLast()));
        }
        first = links.getLast();
        links.clear();
        Heap.fullPause();
    }
}
