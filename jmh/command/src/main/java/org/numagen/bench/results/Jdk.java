// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

/**
 * A JDK that was measured.
 *
 * @param vmChecksum the CRC-32 of libjvm.so, which tells builds of one version apart
 */
public record Jdk(String version, String vmChecksum) {
    public Jdk {
        Require.present(version, "version");
        Require.present(vmChecksum, "vmChecksum");
    }
}
