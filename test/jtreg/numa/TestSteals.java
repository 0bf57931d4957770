// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary Workers steal within a node, and across nodes when the work lies on another
 * @run main/othervm -Xmx256m -XX:ParallelGCThreads=2 -XX:-UseDynamicNumberOfGCThreads
 *      -XX:NumaGenFakeNodes=1 -Xlog:gc+task=debug:gc.log TestSteals local remote
 * @run main/othervm -Xmx256m -XX:ParallelGCThreads=2 -XX:-UseDynamicNumberOfGCThreads
 *      -XX:NumaGenFakeNodes=61 -XX:NumaGenPlacement=node:0 -Xlog:gc+task=debug:gc.log
 *      TestSteals remote
 */

import static jdk.test.lib.Asserts.assertTrue;

import numagen.testlib.GcLog;
import numagen.testlib.Heap;

public class TestSteals {
    /** On a busy machine one worker may finish a pause before the other wakes up. */
    private static final int ATTEMPTS = 20;

    private record Tree(Tree left, Tree right) {
        static Tree of(int depth) {
            return depth == 0 ? null : new Tree(of(depth - 1), of(depth - 1));
        }
    }

    /** A single root, so that the second worker can get at the tree only by stealing. */
    private static Tree root;

    /** The arguments are the kind of steal to expect, and perhaps one that must not occur. */
    public static void main(String[] args) throws Exception {
        for (int attempt = 0; attempt < ATTEMPTS && !hasStolen(args[0]); attempt++) {
            root = Tree.of(17);
            Heap.youngPause();
        }
        assertTrue(hasStolen(args[0]), "no " + args[0] + " steal");
        assertTrue(args.length == 1 || !hasStolen(args[1]), "a steal of the wrong kind");
    }

    private static boolean hasStolen(String kind) throws Exception {
        return !GcLog.find("copied .*, [1-9]\\d* " + kind + " steals").isEmpty();
    }
}
