// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * A graph of nodes and its shadow model, which records each edge as a number and so cannot suffer
 * what a collector does to references. Every mutation updates both. One thread at a time mutates.
 */
final class Graph {
    private static final long NONE = 0;
    static final int ROOT_ELEMENTS = 6;

    private static final class Shadow {
        long[] edges;

        /** Zero until asked for, which the VM never hands out. */
        int identityHash;

        Shadow(long[] edges) {
            this.edges = edges;
        }
    }

    private Map<Long, Shadow> model = new HashMap<>();
    private long lastId = NONE;

    final Node root = create(null, new Object[ROOT_ELEMENTS], 0);

    Node create(Node child, Object[] emptyElements, int ballastLength) {
        Node node = new Node(++lastId, child, emptyElements, ballastLength);
        long[] edges = new long[node.slots()];
        edges[0] = idOf(child);
        model.put(lastId, new Shadow(edges));
        return node;
    }

    Node copy(Node original) {
        model.put(++lastId, new Shadow(shadowOf(original).edges.clone()));
        return original.copy(lastId);
    }

    Node get(Node node, int slot) {
        return checkedChild(node, slot, shadowOf(node));
    }

    void set(Node node, int slot, Node value, Node.Store store) {
        node.set(slot, value, store);
        shadowOf(node).edges[slot] = idOf(value);
    }

    void copyElements(Node from, int fromIndex, Node to, int toIndex, int count) {
        System.arraycopy(from.elements, fromIndex, to.elements, toIndex, count);
        System.arraycopy(
                shadowOf(from).edges,
                Node.FIELDS + fromIndex,
                shadowOf(to).edges,
                Node.FIELDS + toIndex,
                count);
    }

    void resize(Node node, int length) {
        node.elements = Arrays.copyOf(node.elements, length);
        Shadow shadow = shadowOf(node);
        shadow.edges = Arrays.copyOf(shadow.edges, Node.FIELDS + length);
    }

    void checkIdentityHash(Node node) {
        Shadow shadow = shadowOf(node);
        int hash = System.identityHashCode(node);
        if (shadow.identityHash != 0 && shadow.identityHash != hash) {
            throw new AssertionError("node " + node.id + " has changed its identity hash");
        }
        shadow.identityHash = hash;
    }

    /**
     * Compares all that the root and the given node reach with the model, which forgets the rest.
     *
     * @return those nodes, by their ids
     */
    Map<Long, Node> check(Node extraRoot) {
        Map<Long, Shadow> reachable = new HashMap<>();
        Map<Long, Node> seen = new HashMap<>();
        Deque<Node> pending = new ArrayDeque<>();
        pending.push(root);
        pending.push(extraRoot);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            Node earlier = seen.putIfAbsent(node.id, node);
            if (earlier == null) {
                reachable.put(node.id, checkNode(node, pending));
            } else if (earlier != node) {
                throw new AssertionError("node " + node.id + " exists twice");
            }
        }
        model = reachable;
        return seen;
    }

    private Shadow checkNode(Node node, Deque<Node> children) {
        Shadow shadow = shadowOf(node);
        node.checkBallast();
        if (shadow.identityHash != 0) {
            checkIdentityHash(node);
        }
        if (node.slots() != shadow.edges.length) {
            throw new AssertionError("node " + node.id + " has the wrong number of slots");
        }
        for (int slot = 0; slot < shadow.edges.length; slot++) {
            Node child = checkedChild(node, slot, shadow);
            if (child != null) {
                children.push(child);
            }
        }
        return shadow;
    }

    private static Node checkedChild(Node node, int slot, Shadow shadow) {
        Node child = node.get(slot);
        if (idOf(child) != shadow.edges[slot]) {
            throw new AssertionError(
                    "slot %d of node %d holds node %d, but the model says %d"
                            .formatted(slot, node.id, idOf(child), shadow.edges[slot]));
        }
        return child;
    }

    private Shadow shadowOf(Node node) {
        Shadow shadow = model.get(node.id);
        if (shadow == null) {
            throw new AssertionError("node " + node.id + " is not in the model");
        }
        return shadow;
    }

    private static long idOf(Node node) {
        return node == null ? NONE : node.id;
    }
}
