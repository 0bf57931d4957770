// SPDX-License-Identifier: GPL-2.0-only

import static numagen.testlib.Heap.KB;

import numagen.testlib.Heap;

import java.util.concurrent.ConcurrentHashMap;

/** A planted leak, among smaller ones and much private garbage. Tests look its lines up by text. */
public class Leak {
    /** How the leak is stored. Each kind names its method, and a text on the line of the store. */
    enum Kind {
        FIELD("intoField", "SHARED.field ="),
        STATIC("intoStatic", "staticField ="),
        ELEMENT("intoElement", "SHARED.array[1] ="),
        COPY("byCopy", "System.arraycopy("),
        MAP("intoMap", "SHARED.map.put(");

        final String method;
        final String store;

        Kind(String method, String store) {
            this.method = method;
            this.store = store;
        }
    }

    /** Itself smaller than the other leaks, so it comes first only by what it refers to. */
    record Order(byte[] lines) {}

    private static final int ORDER_BYTES = 2 * KB;
    private static final Leak SHARED = new Leak();

    private static Object staticField;

    private final Object[] array = new Object[8];
    private final ConcurrentHashMap<Kind, Order> map = new ConcurrentHashMap<>();
    private Object field;
    private Object smallLeak;
    private Object smallerLeak;

    /** Not constant, or a compiler would turn the copy into a store. */
    private int copyLength = 1;

    private int orders;

    /** Nine tenths of the bytes that escape are the order's. */
    static void step(Kind kind, int garbageBytes) {
        Heap.churn(garbageBytes);
        SHARED.smallLeak = new long[14];
        Order order = new Order(new byte[ORDER_BYTES]);
        switch (kind) {
            case FIELD -> intoField(order);
            case STATIC -> intoStatic(order);
            case ELEMENT -> intoElement(order);
            case COPY -> byCopy(order);
            case MAP -> intoMap(order);
        }
        SHARED.smallerLeak = new int[12];
    }

    static void repeat(int steps, Kind kind, int garbageBytes) {
        for (int i = 0; i < steps; i++) {
            step(kind, garbageBytes);
        }
    }

    // Each store has code on the lines around it, so that a near miss shows.

    static void intoField(Order order) {
        SHARED.orders++;
        SHARED.field = order;
        SHARED.orders *= 3;
    }

    static void intoStatic(Order order) {
        SHARED.orders++;
        staticField = order;
        SHARED.orders *= 3;
    }

    static void intoElement(Order order) {
        SHARED.orders++;
        SHARED.array[1] = order;
        SHARED.orders *= 3;
    }

    static void byCopy(Order order) {
        Object[] source = {order};
        System.arraycopy(source, 0, SHARED.array, 2, SHARED.copyLength);
        SHARED.orders *= 3;
    }

    static void intoMap(Order order) {
        SHARED.orders++;
        SHARED.map.put(Kind.MAP, order);
        SHARED.orders *= 3;
    }
}
