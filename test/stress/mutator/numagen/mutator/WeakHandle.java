// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;

/** One of the ways to refer to a node without keeping it alive. */
abstract class WeakHandle {
    final long nodeId;

    private WeakHandle(Node node) {
        nodeId = node.id;
    }

    static WeakHandle to(Node node, RandomGenerator random) {
        ReferenceQueue<Node> queue = random.nextBoolean() ? new ReferenceQueue<>() : null;
        return switch (random.nextInt(5)) {
            case 0 -> new ByReference(node, new SoftReference<>(node, queue));
            case 1 -> new ByReference(node, new WeakReference<>(node, queue));
            case 2 -> new ByReference(node, new PhantomReference<>(node, queue));
            case 3 -> new ByWeakGlobal(node);
            default -> new ByTag(node);
        };
    }

    /** Returns null if the handle has been cleared, or never shows its node. */
    abstract Node get();

    boolean refersTo(Node node) {
        return get() == node;
    }

    void release() {}

    /** Ends the use of a handle whose node has been strongly reachable all along. */
    final void checkAlive(Node node) {
        if (!refersTo(node)) {
            throw new AssertionError(this + " has lost the live node " + nodeId);
        }
        release();
    }

    /** Ends the use of a handle whose node may have died. */
    final void checkClearedOrIntact() {
        Node node = get();
        if (node != null) {
            if (node.id != nodeId) {
                throw new AssertionError(this + " to node " + nodeId + " holds node " + node.id);
            }
            node.checkBallast();
        }
        release();
    }

    private static final class ByReference extends WeakHandle {
        private final Reference<Node> reference;

        ByReference(Node node, Reference<Node> reference) {
            super(node);
            this.reference = reference;
        }

        @Override
        Node get() {
            return reference.get();
        }

        @Override
        boolean refersTo(Node node) {
            return reference.refersTo(node);
        }

        @Override
        public String toString() {
            return reference.toString();
        }
    }

    private static final class ByWeakGlobal extends WeakHandle {
        private final long handle;

        ByWeakGlobal(Node node) {
            super(node);
            handle = Agent.newWeakGlobal(node);
        }

        @Override
        Node get() {
            return (Node) Agent.readWeakGlobal(handle);
        }

        @Override
        void release() {
            Agent.deleteWeakGlobal(handle);
        }
    }

    /** A node's handles share one tag, which therefore stays until the node dies. */
    private static final class ByTag extends WeakHandle {
        private static final AtomicLong LAST_TAG = new AtomicLong();

        private final long tag;

        ByTag(Node node) {
            super(node);
            tag = Agent.tagIfUntagged(node, LAST_TAG.incrementAndGet());
        }

        @Override
        Node get() {
            return (Node) Agent.findTagged(tag);
        }
    }
}
