// SPDX-License-Identifier: GPL-2.0-only

import jdk.test.whitebox.WhiteBox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Usage: Filtered [JCMD_COMMAND...] Takes the VM through every kind of collection, without making a
 * NUMA call itself. Then it sends the VM the command, and says whether libnuma is loaded.
 */
final class Filtered {
    private Filtered() {}

    public static void main(String[] command) throws IOException, InterruptedException {
        WhiteBox whiteBox = WhiteBox.getWhiteBox();
        byte[][] small = Data.allocate(4 * Data.MB, Data.SMALL_BYTES);
        byte[][] large = Data.allocate(4 * Data.MB, Data.LARGE_BYTES);
        Data.churn(Data.WARM_UP_MB);
        whiteBox.youngGC();
        whiteBox.fullGC();
        whiteBox.concurrentGCAcquireControl();
        whiteBox.concurrentGCRunTo(whiteBox.BEFORE_MARKING_COMPLETED);
        whiteBox.concurrentGCRunToIdle();
        whiteBox.concurrentGCReleaseControl();
        Data.verify(small);
        Data.verify(large);

        if (command.length > 0) {
            Commands.run("jcmd", "-J-Xint", Commands.ownPid(), String.join(" ", command));
        }
        boolean isLoaded = Files.readString(Path.of("/proc/self/maps")).contains("libnuma");
        System.out.println(isLoaded ? "libnuma is loaded" : "libnuma is not loaded");
    }
}
