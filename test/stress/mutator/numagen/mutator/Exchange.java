// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.random.RandomGenerator;

/** All that the threads share. */
final class Exchange {
    private static final int MAILBOXES = 4;
    private static final int NOTICES = 4;
    private static final int WALK_LENGTH = 8;

    /** Whole graphs change hands here, with synchronisation. */
    private final AtomicReferenceArray<Graph> mailboxes = new AtomicReferenceArray<>(MAILBOXES);

    /** Single nodes are shown here, without any, while their owner goes on mutating them. */
    private final Node[] notices = new Node[NOTICES];

    /** Returns another graph, or null. */
    Graph swap(Graph graph, RandomGenerator random) {
        return mailboxes.getAndSet(random.nextInt(MAILBOXES), graph);
    }

    void post(Node node, RandomGenerator random) {
        notices[random.nextInt(NOTICES)] = node;
    }

    /** Walks into what is probably another thread's graph. */
    void peek(RandomGenerator random) {
        Node node = notices[random.nextInt(NOTICES)];
        int choice = random.nextInt(1 << 30);
        for (int i = 0; i < WALK_LENGTH && node != null; i++) {
            node.checkBallast();
            synchronized (node) {
                node = node.anyChild(choice >> i);
            }
        }
    }
}
