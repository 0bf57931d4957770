// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

/** Skips a benchmark: JMH prints the message and goes on to the next one. */
public final class UnsuitableMachine extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnsuitableMachine(String reason) {
        super(reason, null, false, false);
    }
}
