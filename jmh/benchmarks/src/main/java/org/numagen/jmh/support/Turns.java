// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** A measured VM's side of lockstep timing, in which several VMs take turns at running. */
public final class Turns {
    /** Names the socket of the process that deals out the turns. */
    public static final String PROPERTY = "numagen.lockstep";

    public static final int WARM_UP = 10;
    public static final int MEASURED = 20;

    private static final String SOCKET = System.getProperty(PROPERTY);

    // Made once, since a new buffer would bring a cleaner with it.
    private static final ByteBuffer MESSAGE = ByteBuffer.allocateDirect(Long.BYTES);
    private static SocketChannel dealer;

    private Turns() {}

    public static boolean areTaken() {
        return SOCKET != null;
    }

    /**
     * Ends this VM's turn by sending its pid, and waits for the next. Outside lockstep it returns.
     */
    public static void next() {
        if (!areTaken()) {
            return;
        }
        try {
            if (dealer == null) {
                dealer = SocketChannel.open(UnixDomainSocketAddress.of(SOCKET));
            }
            dealer.write(MESSAGE.clear().putLong(ProcessHandle.current().pid()).flip());
            if (dealer.read(MESSAGE.clear()) < 0) {
                throw new IOException("the other end has gone");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot take turns at " + SOCKET, e);
        }
    }
}
