// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.launch;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * JMH copies what a fork prints to this process's own streams, from threads of its own. This sends
 * it to the log of the thread that started those, so that several forks can be alive at once.
 */
final class ForkOutput extends OutputStream {
    private static final InheritableThreadLocal<OutputStream> LOG = new InheritableThreadLocal<>();

    static {
        System.setOut(new PrintStream(new ForkOutput(System.out), true));
        System.setErr(new PrintStream(new ForkOutput(System.err), true));
    }

    private final OutputStream otherwise;

    private ForkOutput(OutputStream otherwise) {
        this.otherwise = otherwise;
    }

    /** Null ends the diversion. */
    static void divertTo(OutputStream log) {
        LOG.set(log);
    }

    private OutputStream target() {
        return LOG.get() == null ? otherwise : LOG.get();
    }

    @Override
    public void write(int oneByte) throws IOException {
        target().write(oneByte);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        target().write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
        target().flush();
    }
}
