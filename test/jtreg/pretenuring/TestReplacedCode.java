// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary When code is replaced for a site's sake, waiting frames stay compiled, and a loop leaves
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=never -XX:CompileCommand=quiet
 *      -XX:CompileCommand=dontinline,TestReplacedCode::* TestReplacedCode
 */

import static jdk.test.lib.Asserts.assertFalse;
import static jdk.test.lib.Asserts.assertLT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import jdk.test.whitebox.WhiteBox;

import numagen.testlib.Heap;
import numagen.testlib.Threads;

import java.lang.reflect.Method;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

public class TestReplacedCode {
    private static final WhiteBox WHITE_BOX = WhiteBox.getWhiteBox();
    private static final int C2_LEVEL = 4;
    private static final int ROW_BYTES = 256;
    private static final int ROWS_PER_ROUND = 4 * KB;
    private static final int PATIENCE_ROUNDS = 4000;
    private static final Object[] ROWS = new Object[24 * MB / ROW_BYTES];
    private static final Semaphore HAS_ARRIVED = new Semaphore(0);
    private static final Semaphore MAY_LEAVE = new Semaphore(0);

    private static int next;
    private static int oldInARow;
    private static Object lastRow;

    public static void main(String[] args) throws Exception {
        Method serve = TestReplacedCode.class.getDeclaredMethod("serve", int.class, boolean.class);
        while (WHITE_BOX.getMethodCompilationLevel(serve) < C2_LEVEL) {
            serve(0, false);
        }
        Future<Boolean> isDeoptimized = Threads.start(() -> serve(0, true));
        HAS_ARRIVED.acquire();
        for (int row = 0; !areBornOld(row); row++) {
            serve(-1, false);
        }
        MAY_LEAVE.release();
        assertFalse(isDeoptimized.get(), "the waiting frame has been deoptimized");

        serveInOneFrame();
    }

    /** A mask of zero lets the row die. A branch would make C2 compile the code anew. */
    private static boolean serve(int keptMask, boolean waits) {
        keep(new byte[ROW_BYTES], keptMask);
        return waitIf(waits);
    }

    private static void serveInOneFrame() {
        oldInARow = 0;
        for (int row = 0; !areBornOld(row); row++) {
            keep(new byte[ROW_BYTES], -1);
        }
    }

    private static void keep(Object row, int keptMask) {
        lastRow = row;
        ROWS[next & keptMask] = row;
        next = (next + 1) % ROWS.length;
    }

    /** Returns whether its caller has been deoptimized meanwhile. */
    private static boolean waitIf(boolean waits) {
        if (!waits) {
            return false;
        }
        HAS_ARRIVED.release();
        MAY_LEAVE.acquireUninterruptibly();
        return WHITE_BOX.isFrameDeoptimized(2);
    }

    /** A few are born young in any case, and a pause may tenure one just before it is looked at. */
    private static boolean areBornOld(int rows) {
        if (rows % ROWS_PER_ROUND == 0) {
            assertLT(rows / ROWS_PER_ROUND, PATIENCE_ROUNDS, "rounds before rows are born old");
            oldInARow = Heap.isOld(lastRow) ? oldInARow + 1 : 0;
        }
        return oldInARow == 10;
    }
}
