// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** A vertex of the graph. Its slots are numbered: first two fields, then the array's elements. */
final class Node implements Cloneable {
    static final int FIELDS = 2;

    /** The ways to write a slot. */
    enum Store {
        PLAIN,
        RELEASE,
        COMPARE_AND_SET,
        COMPARE_AND_EXCHANGE,
        GET_AND_SET
    }

    private static final VarHandle FIELD =
            ConstantBootstraps.fieldVarHandle(
                    MethodHandles.lookup(), "field", VarHandle.class, Node.class, Node.class);
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);

    /** Final, so that even a reader that races with the node's publication must see it filled. */
    private final byte[] ballast;

    private Node field;
    private volatile Node volatileField;

    long id;

    /** An Object[] or a Node[], so that some copies need type checks. */
    Object[] elements;

    Node(long id, Node child, Object[] elements, int ballastLength) {
        this.id = id;
        this.field = child;
        this.elements = elements;
        this.ballast = new byte[ballastLength];
        Arrays.fill(ballast, (byte) (ballastLength | 1));
    }

    Node copy(long newId) {
        try {
            Node copy = (Node) clone();
            copy.id = newId;
            copy.elements = elements.clone();
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    int slots() {
        return FIELDS + elements.length;
    }

    /** Roughly the bytes that this node and its shadow occupy. */
    long footprint() {
        return 200 + 16L * elements.length + ballast.length;
    }

    Node get(int slot) {
        return switch (slot) {
            case 0 -> field;
            case 1 -> volatileField;
            default -> (Node) elements[slot - FIELDS];
        };
    }

    void set(int slot, Node value, Store store) {
        switch (slot) {
            case 0 -> setField(value, store);
            case 1 -> volatileField = value;
            default -> setElement(slot - FIELDS, value, store);
        }
    }

    private void setField(Node value, Store store) {
        switch (store) {
            case RELEASE -> FIELD.setRelease(this, value);
            case COMPARE_AND_SET -> FIELD.compareAndSet(this, field, value);
            case COMPARE_AND_EXCHANGE -> FIELD.compareAndExchange(this, field, value);
            case GET_AND_SET -> FIELD.getAndSet(this, value);
            default -> field = value;
        }
    }

    private void setElement(int index, Object value, Store store) {
        switch (store) {
            case RELEASE -> ELEMENT.setRelease(elements, index, value);
            case COMPARE_AND_SET -> ELEMENT.compareAndSet(elements, index, elements[index], value);
            case COMPARE_AND_EXCHANGE ->
                    ELEMENT.compareAndExchange(elements, index, elements[index], value);
            case GET_AND_SET -> ELEMENT.getAndSet(elements, index, value);
            default -> elements[index] = value;
        }
    }

    void checkBallast() {
        for (int i = 0; i < ballast.length; i += 1 + ballast.length / 16) {
            if (ballast[i] != (byte) (ballast.length | 1)) {
                throw new AssertionError("node " + id + " has damaged contents at byte " + i);
            }
        }
    }

    /** Reads racily, so it is safe while another thread mutates the node. May return null. */
    Node anyChild(int choice) {
        Object[] snapshot = elements;
        int slot = choice % (FIELDS + (snapshot == null ? 0 : snapshot.length));
        return slot < FIELDS ? get(slot) : (Node) snapshot[slot - FIELDS];
    }
}
