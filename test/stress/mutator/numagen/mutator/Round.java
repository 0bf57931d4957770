// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.random.RandomGenerator;

/**
 * A run of random mutations of one graph. A round starts out private and has a root of its own, so
 * that even with a public graph there are private nodes for the mutations to publish.
 */
final class Round {
    private static final Node.Store[] STORES = Node.Store.values();
    private static final int MAX_STEPS = 1000;
    private static final int MAX_WALK = 6;
    private static final int MAX_NESTING = 40;

    /** Lengths at which arrays are large objects, with or without compressed references. */
    private static final int LARGE_ELEMENTS = 40_000;

    private static final int LARGE_BALLAST = 300_000;

    /**
     * One rare step in this many is slow: it loads a class, compiles code or pauses. Many of those
     * would leave little to young pauses.
     */
    private static final int SLOW_EVERY = Integer.getInteger("slowEvery", 10_000);

    private static final int MAX_INTERLUDE_STEPS = 20;

    private final Graph graph;
    private final Exchange exchange;
    private final RandomGenerator random;
    private final Node hand;
    private final List<WeakHandle> weakHandles = new ArrayList<>();
    private int nesting;

    Round(Graph graph, Exchange exchange, RandomGenerator random) {
        this.graph = graph;
        this.exchange = exchange;
        this.random = random;
        this.hand = graph.create(null, new Node[Graph.ROOT_ELEMENTS], 0);
    }

    /** Returns the graph's footprint afterwards. */
    long play() {
        for (int steps = random.nextInt(MAX_STEPS); steps > 0; steps--) {
            step();
        }
        Map<Long, Node> reachable = graph.check(hand);
        for (WeakHandle handle : weakHandles) {
            Node node = reachable.get(handle.nodeId);
            if (node != null) {
                handle.checkAlive(node);
            } else {
                handle.checkClearedOrIntact();
            }
        }
        long footprint = 0;
        for (Node node : reachable.values()) {
            footprint += node.footprint();
        }
        return footprint;
    }

    private void step() {
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3, 4, 5, 6 -> link(newNode());
            case 7, 8, 9 -> link(pick());
            case 10 -> link(null);
            case 11 -> link(graph.copy(pick()));
            case 12 -> copyElements(pick(), pick());
            case 13 -> shiftElements(pick());
            case 14 -> graph.resize(pick(), elementCount());
            case 15 -> graph.checkIdentityHash(pick());
            case 16 -> holdInFrame(newNode());
            case 17 -> holdLocked(pick());
            case 18 -> exchange.peek(random);
            default -> rareStep();
        }
    }

    private void rareStep() {
        if (oneIn(SLOW_EVERY)) {
            slowStep();
            return;
        }
        switch (random.nextInt(50)) {
            case 0, 1 -> exchange.post(pick(), random);
            case 2, 3 -> holdWeakly(newNode(), this::nestedStep);
            case 4, 5 -> Thread.yield();
            case 6 -> holdInterned();
            case 7 -> veryRareStep();
            case 8 -> weakHandles.add(WeakHandle.to(pick(), random));
            default -> recurse(random.nextInt(MAX_NESTING));
        }
    }

    private void veryRareStep() {
        switch (random.nextInt(200)) {
            case 0 -> System.gc();
            case 1, 2, 3, 4 -> stepInNewThread();
            case 5, 6, 7, 8 -> waitOn(pick());
            default -> link(graph.create(pick(), new Object[0], random.nextInt(LARGE_BALLAST)));
        }
    }

    private void slowStep() {
        Node node = newNode();
        Runnable interlude = () -> interlude(node);
        switch (random.nextInt(6)) {
            case 0 -> interlude.run();
            case 1 -> holdWeakly(node, interlude);
            default -> holdAsConstant(node, interlude);
        }
        link(node);
    }

    /** Steps and pauses, during which only frames hold the node strongly. It gains children. */
    private void interlude(Node node) {
        do {
            switch (random.nextInt(8)) {
                case 0, 1, 2 -> System.gc();
                case 3 -> Agent.forceFullPause();
                default -> {}
            }
            for (int steps = random.nextInt(MAX_INTERLUDE_STEPS); steps > 0; steps--) {
                store(node, newNode());
                nestedStep();
            }
        } while (oneIn(3));
    }

    private Node pick() {
        Node node = random.nextBoolean() ? hand : graph.root;
        for (int walk = random.nextInt(MAX_WALK); walk > 0; walk--) {
            Node child = graph.get(node, random.nextInt(node.slots()));
            node = child == null ? node : child;
        }
        return node;
    }

    private Node newNode() {
        int count = elementCount();
        Object[] elements = random.nextBoolean() ? new Object[count] : new Node[count];
        int ballast = random.nextInt(oneIn(50) ? 4096 : 64);
        return graph.create(random.nextBoolean() ? pick() : null, elements, ballast);
    }

    private int elementCount() {
        return oneIn(20_000) ? LARGE_ELEMENTS : random.nextInt(oneIn(100) ? 400 : 6);
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    private void link(Node value) {
        store(pick(), value);
    }

    private void store(Node node, Node value) {
        graph.set(node, random.nextInt(node.slots()), value, STORES[random.nextInt(STORES.length)]);
    }

    private void copyElements(Node from, Node to) {
        int count = random.nextInt(Math.min(from.elements.length, to.elements.length) + 1);
        int fromIndex = random.nextInt(from.elements.length - count + 1);
        int toIndex = random.nextInt(to.elements.length - count + 1);
        graph.copyElements(from, fromIndex, to, toIndex, count);
    }

    private void shiftElements(Node node) {
        copyElements(node, node);
    }

    /** One more step, while the caller's frame holds something. */
    private void nestedStep() {
        if (nesting < MAX_NESTING) {
            nesting++;
            step();
            nesting--;
        }
    }

    private void holdInFrame(Node node) {
        nestedStep();
        link(node);
    }

    private void recurse(int depth) {
        Node node = newNode();
        if (depth > 0) {
            recurse(depth - 1);
        }
        link(node);
    }

    // No nested step here: it might take a second lock, and deadlock.
    private void holdLocked(Node node) {
        synchronized (node) {
            link(newNode());
            if (oneIn(20)) {
                Thread.yield();
            }
        }
    }

    private void holdWeakly(Node node, Runnable meanwhile) {
        WeakHandle handle = WeakHandle.to(node, random);
        meanwhile.run();
        handle.checkAlive(node);
    }

    private void holdAsConstant(Node node, Runnable meanwhile) {
        try {
            new Constants(random, meanwhile).use(node, newNode());
        } catch (Throwable e) {
            throw new AssertionError("with node " + node.id + " as a constant", e);
        }
    }

    private void holdInterned() {
        long number = random.nextLong();
        String interned = Long.toString(number).intern();
        nestedStep();
        if (Long.toString(number).intern() != interned) {
            throw new AssertionError("two interned strings read " + number);
        }
    }

    private void stepInNewThread() {
        FutureTask<Void> task = new FutureTask<>(() -> recurse(MAX_NESTING), null);
        new Thread(task).start();
        try {
            task.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new AssertionError(e);
        }
    }

    private static void waitOn(Node node) {
        synchronized (node) {
            try {
                node.wait(1);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
