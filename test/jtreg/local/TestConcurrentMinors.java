// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary One thread runs and allocates while another is inside a minor collection
 * @run main/othervm -Xms256m -Xmx256m -XX:MaxGCPauseMillis=200 -XX:NumaGenLocalHeaps=always
 *      -XX:NumaGenLocalHeapSize=32m -Xlog:gc+local=debug:gc.log:timenanos TestConcurrentMinors
 */

import static numagen.testlib.Heap.KB;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;
import numagen.testlib.Payload;
import numagen.testlib.Threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.regex.MatchResult;

public class TestConcurrentMinors {
    /** Enough live data to make a minor last, and to tell it from the other thread's in the log. */
    private static final int LIVE_CELLS = 300_000;

    private static final String LONG_MINOR =
            "\\[(\\d+)ns\\] Minor: allocated \\d+K, copied \\d{4,}K, .* ([\\d.]+)ms$";

    /** On a busy machine the other thread may get no processor during one particular minor. */
    private static final int ATTEMPTS = 20;

    private static volatile boolean collecting;

    public static void main(String[] args) throws Exception {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Heap.youngPause();
            collecting = true;
            Future<List<Long>> bystander = Threads.start(TestConcurrentMinors::recordProgress);
            collectLongList();
            collecting = false;

            List<Long> progress = bystander.get();
            if (GcLog.find(LONG_MINOR).stream().anyMatch(minor -> overlaps(minor, progress))) {
                return;
            }
        }
        throw new AssertionError("the other thread never ran during a minor collection");
    }

    private static void collectLongList() {
        Object[] list = null;
        for (int i = 0; i < LIVE_CELLS; i++) {
            list = new Object[] {list};
        }
        long address = Heap.addressOf(list);
        while (Heap.addressOf(list) == address) {
            Heap.churn(64 * KB);
        }
    }

    /** Returns the times, on the clock that the log uses, at which it finished pieces of work. */
    private static List<Long> recordProgress() throws InterruptedException {
        List<Long> times = new ArrayList<>();
        while (collecting) {
            Payload.create(1).verify(1);
            times.add(System.nanoTime());
            Thread.sleep(1);
        }
        return times;
    }

    // The line is logged a little after the minor has ended, so only its first half is certain.
    private static boolean overlaps(MatchResult minor, List<Long> progress) {
        long duration = (long) (Double.parseDouble(minor.group(2)) * 1e6);
        long start = Long.parseLong(minor.group(1)) - duration;
        return progress.stream().filter(t -> t > start && t < start + duration / 2).count() >= 2;
    }
}
