// SPDX-License-Identifier: GPL-2.0-only

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints how much memory the kernel has given to this VM. */
final class Footprint {
    private Footprint() {}

    static void main() throws IOException {
        System.out.print(Files.readString(Path.of("/proc/self/smaps_rollup")));
    }
}
