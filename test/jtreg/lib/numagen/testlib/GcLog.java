// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads what this VM has logged so far, given the option -Xlog:TAGS:gc.log. */
public final class GcLog {
    private GcLog() {}

    public static List<MatchResult> find(String regex) throws IOException {
        String log = Files.readString(Path.of("gc.log"));
        return Pattern.compile(regex, Pattern.MULTILINE).matcher(log).results().toList();
    }

    public static void assertContains(String regex) throws IOException {
        if (find(regex).isEmpty()) {
            throw new AssertionError("nothing in gc.log matches " + regex);
        }
    }
}
