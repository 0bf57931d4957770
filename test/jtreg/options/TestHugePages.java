// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Where the kernel waits to be asked, a heap in use is offered huge pages, unless the user
 *      has turned them off or little is in use
 * @run main/othervm -Xmx256m -XX:-NumaGenVerify -Xlog:gc+heap=debug:gc.log TestHugePages 96 true
 * @run main/othervm -Xmx256m -XX:-NumaGenVerify -Xlog:gc+heap=debug:gc.log TestHugePages 8 false
 * @run main/othervm -Xmx256m -XX:-NumaGenVerify -Xlog:gc+heap=debug:gc.log
 *      -XX:-UseTransparentHugePages TestHugePages 96 false
 */

import static jdk.test.lib.Asserts.assertEquals;
import static jdk.test.lib.Asserts.assertGTE;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.GcLog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;

public class TestHugePages {
    private static final Path MODE = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");
    private static final String PASS = "Huge pages: (\\d+) of (\\d+)";

    public static void main(String[] args) throws Exception {
        int megabytes = Integer.parseInt(args[0]);
        boolean isOnRequest = Files.exists(MODE) && Files.readString(MODE).contains("[madvise]");
        boolean isExpected = isOnRequest && Boolean.parseBoolean(args[1]);
        byte[] data = new byte[megabytes * MB];
        Arrays.fill(data, (byte) 1);

        for (int tenths = isExpected ? 1000 : 25; tenths > 0 && sum(2) < megabytes / 2; tenths--) {
            Thread.sleep(100);
        }
        assertEquals(isExpected, sum(2) >= megabytes / 2, "the array's pages were tried");
        assertEquals(isExpected, sum(2) > 0, "any page was tried");

        // A kernel that is old or short of memory may have refused.
        assertGTE(hugeKilobytes(), sum(1) * 2 * KB, "kilobytes in huge pages");
        for (int i = 0; i < data.length; i += KB) {
            assertEquals((byte) 1, data[i], "the contents");
        }
    }

    private static int sum(int group) throws IOException {
        List<MatchResult> passes = GcLog.find(PASS);
        return passes.stream().mapToInt(pass -> Integer.parseInt(pass.group(group))).sum();
    }

    private static int hugeKilobytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/smaps_rollup")).stream()
                .filter(line -> line.startsWith("AnonHugePages:"))
                .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
                .sum();
    }
}
