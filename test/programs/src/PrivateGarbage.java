// SPDX-License-Identifier: GPL-2.0-only

import com.sun.management.ThreadMXBean;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Two threads build and drop 10 GB of small trees that no other thread sees, and now and then put
 * one into a shared table. The work is fixed, so that the times of two collectors are comparable.
 */
final class PrivateGarbage {
    private static final long GARBAGE_BYTES = 10L << 30;
    private static final int THREADS = 2;
    private static final int TREE_DEPTH = 6;
    private static final int SMALLEST_NODE_BYTES = 24;
    private static final int TREE_BYTES = ((1 << TREE_DEPTH) - 1) * SMALLEST_NODE_BYTES;
    private static final long TREES_PER_THREAD = Math.ceilDiv(GARBAGE_BYTES, THREADS * TREE_BYTES);
    private static final int TREES_PER_UPDATE = (1 << 20) / TREE_BYTES;
    private static final int KEYS_PER_THREAD = 500;

    private static final Map<Integer, Node> TABLE = new ConcurrentHashMap<>();

    private record Node(Node left, Node right, int value) {
        // The recursion is deeper than C2 inlines, so escape analysis cannot remove the nodes.
        static Node tree(int depth, int value) {
            return depth == 1
                    ? new Node(null, null, value)
                    : new Node(tree(depth - 1, 3 * value), tree(depth - 1, value + 1), value);
        }

        long sum() {
            return left == null ? value : value + left.sum() + right.sum();
        }
    }

    private PrivateGarbage() {}

    public static void main(String[] args) throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getTotalThreadAllocatedBytes();
        System.out.println("sums: " + Workers.run(THREADS, PrivateGarbage::churn));
        long allocated = threads.getTotalThreadAllocatedBytes() - before;
        if (allocated < GARBAGE_BYTES) {
            throw new AssertionError("only " + allocated + " bytes were allocated");
        }

        Answers answers = new Answers();
        new TreeMap<>(TABLE).forEach((key, tree) -> answers.add(key + "=" + tree.sum()));
        System.out.println("table: " + answers);
    }

    private static long churn(int thread) {
        long sum = 0;
        for (int i = 0; i < TREES_PER_THREAD; i++) {
            Node tree = Node.tree(TREE_DEPTH, i + thread);
            sum += tree.sum();
            if (i % TREES_PER_UPDATE == 0) {
                TABLE.put(i / TREES_PER_UPDATE % KEYS_PER_THREAD * THREADS + thread, tree);
            }
        }
        return sum;
    }
}
