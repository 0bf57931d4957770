// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertNotEquals;
import static jdk.test.lib.Asserts.assertSame;

/** A ring of objects that can tell whether it is intact: contents, shape and identity hash. */
public final class Payload {
    private static final int LINKS = 16;

    /** How many objects a payload consists of. */
    public static final int OBJECTS = 2 * LINKS;

    private final long serial;
    private final long[] data;
    private final int hash;
    private Payload next;

    private Payload(long serial, Payload next) {
        this.serial = serial;
        this.data = new long[] {serial, ~serial};
        this.hash = serial % 4 == 0 ? System.identityHashCode(this) : 0;
        this.next = next;
    }

    public static Payload create(long seed) {
        return create(seed, false);
    }

    private static Payload create(long seed, boolean straddleMinor) {
        Payload last = new Payload(seed * LINKS + LINKS - 1, null);
        Payload first = last;
        for (int link = LINKS - 2; link >= 0; link--) {
            first = new Payload(seed * LINKS + link, first);
            if (straddleMinor && link == LINKS / 2) {
                long address = Heap.addressOf(first);
                Heap.minor();
                assertNotEquals(address, Heap.addressOf(first), "a minor moves private objects");
            }
        }
        last.next = first;
        return first;
    }

    /**
     * A payload whose first half is in the nursery and whose second half is private retained data.
     */
    public static Payload createAcrossMinor(long seed) {
        return create(seed, true);
    }

    public void verify(long seed) {
        Payload link = this;
        for (long expected = seed * LINKS; expected < (seed + 1) * LINKS; expected++) {
            if (link.serial != expected || link.data[0] != expected || link.data[1] != ~expected) {
                throw new AssertionError("link " + expected + " of a payload is damaged");
            }
            if (link.hash != 0) {
                assertEquals(link.hash, System.identityHashCode(link), "identity hash");
            }
            link = link.next;
        }
        assertSame(this, link, "the ring closes");
    }

    /** For readers that do not know which payload to expect. */
    public void verify() {
        verify(serial / LINKS);
    }
}
