// SPDX-License-Identifier: GPL-2.0-only

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The shapes that SteadyUse knows. */
final class Shapes {
    private Shapes() {}

    static Shape named(String name) {
        return switch (name) {
            case "table" -> new Table(Data.SMALL_BYTES);
            case "arrays" -> new Table(Data.LARGE_BYTES);
            case "array" -> new SweptArray();
            case "map" -> new ShardedMap();
            case "smvm" -> new Smvm();
            case "lucene" -> new LuceneIndexes();
            default -> throw new IllegalArgumentException("unknown shape: " + name);
        };
    }

    /** 48 MB of rows, which are read at random. */
    private static final class Table implements Shape {
        private static final int BYTES_PER_PART = 12 * Data.MB;
        private static final int READ_STRIDE = 64;

        private final int rowBytes;
        private final int rowsPerPart;
        private final byte[][] rows;

        Table(int rowBytes) {
            this.rowBytes = rowBytes;
            rowsPerPart = BYTES_PER_PART / rowBytes;
            rows = new byte[PARTS * rowsPerPart][];
        }

        @Override
        public void load(int part) {
            for (int i = part * rowsPerPart; i < (part + 1) * rowsPerPart; i++) {
                rows[i] = new byte[rowBytes];
                Arrays.fill(rows[i], Data.pattern(i));
            }
        }

        @Override
        public void use(int part, int step) {
            int index = part * rowsPerPart + Shape.scatter(step, rowsPerPart);
            byte[] row = rows[index];
            for (int i = 0; i < row.length; i += READ_STRIDE) {
                Shape.check(row[i] == Data.pattern(index), part);
            }
        }

        @Override
        public Spot spot(int part, int index) {
            int position = rowsPerPart * rowBytes / SPOTS * index;
            return new Spot(rows[part * rowsPerPart + position / rowBytes], position % rowBytes);
        }
    }

    /** One array of 64 MB. A sweep writes to every page of a part, so a lost write shows. */
    private static final class SweptArray implements Shape {
        private static final int PART_LENGTH = 16 * Data.MB / Long.BYTES;
        private static final int STRIDE = 64;

        private final long[] array = new long[PARTS * PART_LENGTH];

        @Override
        public void load(int part) {
            use(part, 0);
        }

        @Override
        public void use(int part, int step) {
            long sweeps = array[part * PART_LENGTH];
            for (int i = part * PART_LENGTH; i < (part + 1) * PART_LENGTH; i += STRIDE) {
                Shape.check(array[i]++ == sweeps, part);
            }
        }

        @Override
        public Spot spot(int part, int index) {
            return new Spot(array, (part * PART_LENGTH + PART_LENGTH / SPOTS * index) * 8L);
        }
    }

    /** About 36 MB of nodes, keys and values. A part is a range of keys. */
    private static final class ShardedMap implements Shape {
        private static final int KEYS_PER_PART = 3 << 15;

        private record Value(long key, long complement, long square) {}

        private final Map<Long, Value> map = new ConcurrentHashMap<>();

        @Override
        public void load(int part) {
            for (long key = part * KEYS_PER_PART; key < (part + 1) * KEYS_PER_PART; key++) {
                map.put(key, new Value(key, ~key, key * key));
            }
        }

        @Override
        public void use(int part, int step) {
            long key = part * KEYS_PER_PART + Shape.scatter(step, KEYS_PER_PART);
            Value value = map.get(key);
            Shape.check(
                    value.key == key && value.complement == ~key && value.square == key * key,
                    part);
        }

        @Override
        public Spot spot(int part, int index) {
            long key = part * KEYS_PER_PART + KEYS_PER_PART / SPOTS * index;
            return new Spot(map.get(key), 0);
        }
    }

    /**
     * A sparse matrix of about the size in the Manticore paper, times a vector that all threads
     * read. A part is a range of rows.
     */
    private static final class Smvm implements Shape {
        private static final int ROWS_PER_PART = 4154;
        private static final int ROWS = PARTS * ROWS_PER_PART;
        private static final int MEAN_ROW_LENGTH = 66;

        private record Element(int column, double value) {}

        private record Row(Element[] elements, double product) {}

        private final Double[] vector = new Double[ROWS];
        private final Row[] matrix = new Row[ROWS];

        Smvm() {
            Arrays.setAll(vector, i -> 1.0 / (i + 1));
        }

        @Override
        public void load(int part) {
            for (int row = part * ROWS_PER_PART; row < (part + 1) * ROWS_PER_PART; row++) {
                Element[] elements = new Element[1 + Shape.scatter(row, 2 * MEAN_ROW_LENGTH - 1)];
                for (int i = 0; i < elements.length; i++) {
                    elements[i] = new Element(Shape.scatter(row * ROWS + i, ROWS), row + i);
                }
                matrix[row] = new Row(elements, timesVector(elements));
            }
        }

        @Override
        public void use(int part, int step) {
            Row row = matrix[part * ROWS_PER_PART + Math.floorMod(step, ROWS_PER_PART)];
            Shape.check(timesVector(row.elements) == row.product, part);
        }

        private double timesVector(Element[] elements) {
            double sum = 0;
            for (Element element : elements) {
                sum += element.value * vector[element.column];
            }
            return sum;
        }

        @Override
        public Spot spot(int part, int index) {
            Row row = matrix[part * ROWS_PER_PART + ROWS_PER_PART * index / SPOTS];
            return new Spot(row.elements[index % row.elements.length], 0);
        }
    }
}
