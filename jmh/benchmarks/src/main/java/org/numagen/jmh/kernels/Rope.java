// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.kernels;

import org.numagen.jmh.support.Parallel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** An immutable sequence held as a tree of short arrays, with parallel bulk operations. */
public sealed interface Rope<T> {
    int LEAF_SIZE = 512;

    int length();

    T get(int index);

    /** Maps in tasks of at most {@code grain} elements, for elements that are much work each. */
    <R> Rope<R> map(int grain, Function<T, R> function);

    default <R> Rope<R> map(Function<T, R> function) {
        return map(LEAF_SIZE, function);
    }

    Rope<T> filter(Predicate<T> predicate);

    /** The operator must be associative, with {@code zero} as its identity. */
    T reduce(T zero, BinaryOperator<T> operator);

    /** Visits the elements in order, on the calling thread. */
    void forEach(Consumer<T> action);

    default List<T> toList() {
        List<T> list = new ArrayList<>(length());
        forEach(list::add);
        return list;
    }

    default Rope<T> concat(Rope<T> right) {
        if (length() == 0) {
            return right;
        }
        if (right.length() == 0) {
            return this;
        }
        int length = length() + right.length();
        if (length <= LEAF_SIZE
                && this instanceof Leaf<T> first
                && right instanceof Leaf<T> second) {
            Object[] joined = Arrays.copyOf(first.elements, length);
            System.arraycopy(second.elements, 0, joined, first.length(), second.length());
            return new Leaf<>(joined);
        }
        return new Branch<>(this, right, length);
    }

    static <T> Rope<T> tabulate(int length, IntFunction<T> function) {
        return tabulate(length, LEAF_SIZE, function);
    }

    static <T> Rope<T> tabulate(int length, int grain, IntFunction<T> function) {
        return tabulate(0, length, grain, function);
    }

    private static <T> Rope<T> tabulate(int from, int to, int grain, IntFunction<T> function) {
        if (to - from <= LEAF_SIZE) {
            Object[] elements = new Object[to - from];
            Parallel.forRange(from, to, grain, i -> elements[i - from] = function.apply(i));
            return new Leaf<>(elements);
        }
        int middle = from + Math.ceilDiv(to - from, LEAF_SIZE) / 2 * LEAF_SIZE;
        return Parallel.both(
                () -> tabulate(from, middle, grain, function),
                () -> tabulate(middle, to, grain, function),
                Rope::concat);
    }

    /** At most {@link #LEAF_SIZE} elements. */
    record Leaf<T>(Object[] elements) implements Rope<T> {
        @Override
        public int length() {
            return elements.length;
        }

        @Override
        @SuppressWarnings("unchecked") // Only values of T are ever put in.
        public T get(int index) {
            return (T) elements[index];
        }

        @Override
        public <R> Rope<R> map(int grain, Function<T, R> function) {
            return Rope.tabulate(length(), grain, i -> function.apply(get(i)));
        }

        @Override
        public Rope<T> filter(Predicate<T> predicate) {
            Object[] kept = new Object[length()];
            int count = 0;
            for (int i = 0; i < kept.length; i++) {
                if (predicate.test(get(i))) {
                    kept[count++] = elements[i];
                }
            }
            return new Leaf<>(Arrays.copyOf(kept, count));
        }

        @Override
        public T reduce(T zero, BinaryOperator<T> operator) {
            T result = zero;
            for (int i = 0; i < length(); i++) {
                result = operator.apply(result, get(i));
            }
            return result;
        }

        @Override
        public void forEach(Consumer<T> action) {
            for (int i = 0; i < length(); i++) {
                action.accept(get(i));
            }
        }
    }

    /** Two ropes, one after the other. */
    record Branch<T>(Rope<T> left, Rope<T> right, int length) implements Rope<T> {
        @Override
        public T get(int index) {
            return index < left.length() ? left.get(index) : right.get(index - left.length());
        }

        @Override
        public <R> Rope<R> map(int grain, Function<T, R> function) {
            return Parallel.both(
                    () -> left.map(grain, function),
                    () -> right.map(grain, function),
                    Rope::concat);
        }

        @Override
        public Rope<T> filter(Predicate<T> predicate) {
            return Parallel.both(
                    () -> left.filter(predicate), () -> right.filter(predicate), Rope::concat);
        }

        @Override
        public T reduce(T zero, BinaryOperator<T> operator) {
            return Parallel.both(
                    () -> left.reduce(zero, operator),
                    () -> right.reduce(zero, operator),
                    operator);
        }

        @Override
        public void forEach(Consumer<T> action) {
            left.forEach(action);
            right.forEach(action);
        }
    }
}
