// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.WrongAnswer;

/** A cell of a list: 24 bytes with compressed references. */
final class Link {
    static final int BYTES = 24;

    final long value;
    Link next;

    Link(long value, Link next) {
        this.value = value;
        this.next = next;
    }

    /** A list of the values 1 to length. */
    static Link chain(int length) {
        Link head = null;
        for (int value = length; value > 0; value--) {
            head = new Link(value, head);
        }
        return head;
    }

    static void checkChain(Link head, int length) {
        long sum = 0;
        for (Link link = head; link != null; link = link.next) {
            sum += link.value;
        }
        WrongAnswer.unlessEqual(length * (length + 1L) / 2, sum, "the sum of a list");
    }
}
