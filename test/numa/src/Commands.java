// SPDX-License-Identifier: GPL-2.0-only

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the tools that an operator would turn on this VM. */
final class Commands {
    private Commands() {}

    static String ownPid() throws IOException {
        return Files.readSymbolicLink(Path.of("/proc/self")).toString();
    }

    static void run(String... command) throws IOException, InterruptedException {
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException(String.join(" ", command).concat(" failed"));
        }
    }
}
