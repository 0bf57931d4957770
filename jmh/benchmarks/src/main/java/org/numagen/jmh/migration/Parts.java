// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.migration;

import org.numagen.jmh.numa.Region;
import org.numagen.jmh.support.Noise;
import org.numagen.jmh.support.WrongAnswer;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/**
 * Loaders of data in numbered parts of about so many bytes. A loaded part is a job that reads it
 * once and checks the answer.
 */
final class Parts {
    /** A node, its key, its value and its share of the table. */
    private static final int BYTES_PER_ENTRY = 96;

    /** A prime above any number of entries, so that its multiples visit each once. */
    private static final long SCATTER = 1_000_000_007;

    // The proportions of the paper's matrix.
    private static final int COLUMNS = 16_614;
    private static final int ELEMENTS_PER_ROW = 66;
    private static final int BYTES_PER_ELEMENT = 28;

    private record Account(long id, long balance, long limit) {}

    private record Element(int column, double value) {}

    private Parts() {}

    static IntFunction<Runnable> regions(int bytes) {
        return part -> {
            Region region = new Region(bytes);
            region.fill(part + 1);
            long expected = (part + 1L) * (bytes / Long.BYTES);
            return () -> WrongAnswer.unlessEqual(expected, region.sum(), "a region's sum");
        };
    }

    static IntFunction<Runnable> ofOneArray(int bytes, int count) {
        int length = bytes / Long.BYTES;
        long[] array = new long[Math.multiplyExact(length, count)];
        return part -> {
            int from = part * length;
            Arrays.fill(array, from, from + length, part + 1);
            return () -> {
                long sum = 0;
                for (int i = from; i < from + length; i++) {
                    sum += array[i];
                }
                WrongAnswer.unlessEqual((part + 1L) * length, sum, "the sum of an array's part");
            };
        };
    }

    static IntFunction<Runnable> ofOneMap(int bytes, int count) {
        int entries = bytes / BYTES_PER_ENTRY;
        Map<Integer, Account> map = new ConcurrentHashMap<>(Math.multiplyExact(entries, count));
        return part -> {
            int first = part * entries;
            for (int id = first; id < first + entries; id++) {
                map.put(id, new Account(id, 0, 0));
            }
            return () -> {
                for (int i = 0; i < entries; i++) {
                    int id = first + (int) (i * SCATTER % entries);
                    WrongAnswer.unlessEqual(id, map.get(id).id, "an account's id");
                }
            };
        };
    }

    /** A part is a band of rows. All parts multiply by the same vector. */
    static IntFunction<Runnable> ofOneMatrix(int bytes) {
        double[] vector = new double[COLUMNS];
        Arrays.setAll(vector, column -> column);
        return part -> {
            SplittableRandom random = Noise.at(0, part);
            int height = bytes / (ELEMENTS_PER_ROW * BYTES_PER_ELEMENT);
            Element[][] rows = new Element[height][];
            double[] expected = new double[height];
            for (int row = 0; row < height; row++) {
                rows[row] = new Element[ELEMENTS_PER_ROW];
                for (int i = 0; i < ELEMENTS_PER_ROW; i++) {
                    Element element = new Element(random.nextInt(COLUMNS), random.nextDouble());
                    rows[row][i] = element;
                    expected[row] += element.value * element.column;
                }
            }
            return () -> {
                for (int row = 0; row < height; row++) {
                    double sum = 0;
                    for (Element element : rows[row]) {
                        sum += element.value * vector[element.column];
                    }
                    WrongAnswer.unlessClose(expected[row], sum, "an element of the product");
                }
            };
        };
    }
}
