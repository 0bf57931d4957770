// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tagtraum.perf.gcviewer.imp.DataReaderFacade;
import com.tagtraum.perf.gcviewer.math.DoubleData;
import com.tagtraum.perf.gcviewer.model.GCModel;
import com.tagtraum.perf.gcviewer.model.GcResourceFile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Usage: GcViewerCheck LOG. GCViewer must find the log's pauses, times and sizes, and no more. */
public final class GcViewerCheck {
    private static final Pattern PAUSE =
            Pattern.compile("Pause (Young|Full) .* (\\d+)M->(\\d+)M\\(\\d+M\\) ([\\d.]+)ms");

    private GcViewerCheck() {}

    public static void main(String[] args) throws Exception {
        List<MatchResult> pauses =
                PAUSE.matcher(Files.readString(Path.of(args[0]))).results().toList();
        GCModel model = new DataReaderFacade().loadModel(new GcResourceFile(args[0]));

        assertEquals(pauses.size(), model.size(), "events");
        assertAgrees(pauses, "Young", model.getGCPause());
        assertAgrees(pauses, "Full", model.getFullGCPause());
        double freed = pauses.stream().mapToDouble(p -> number(p, 2) - number(p, 3)).sum();
        assertEquals(freed, model.getFreedMemory() / 1024.0, "megabytes freed");
    }

    private static void assertAgrees(List<MatchResult> pauses, String kind, DoubleData seconds) {
        List<MatchResult> logged = pauses.stream().filter(p -> p.group(1).equals(kind)).toList();
        assertTrue(logged.size() > 0, "the log has a " + kind + " pause");
        assertEquals(logged.size(), seconds.getN(), kind + " pauses");
        double millis = logged.stream().mapToDouble(pause -> number(pause, 4)).sum();
        assertEquals(millis, seconds.getSum() * 1000, 0.001, kind + " milliseconds");
    }

    private static double number(MatchResult pause, int group) {
        return Double.parseDouble(pause.group(group));
    }
}
