// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.micro;

import org.numagen.jmh.support.MeteredBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;

/**
 * One reference store along each path of the write barrier.
 *
 * <p>JMH's state objects are public, so private objects have to be made inside the measured method;
 * their cost is spread over many stores. Under NumaGen, fix the thread's mode with {@code
 * -XX:NumaGenLocalHeaps=always} or {@code never}.
 */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Barrier.STORES)
public class Barrier extends MeteredBenchmark {
    static final int STORES = 8192;
    private static final int LINKS = 64;
    private static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Link[].class);

    /** Old objects that only one thread writes to. */
    @State(Scope.Thread)
    public static class Old {
        Link[] holders;
        Link[] values;
        Link[] array;

        @Setup
        public void allocateAndTenure() {
            holders = links();
            values = links();
            array = new Link[LINKS];
            System.gc();
        }
    }

    /** The filter lets the store through. */
    @Benchmark
    public Object privateIntoPrivate() {
        return storeFields(links(), links());
    }

    @Benchmark
    public Object publicIntoPrivate(Old old) {
        return storeFields(links(), old.values);
    }

    /** The filter fires, since the card holds public words, but the holder itself is private. */
    @Benchmark
    public Object privateBesidePublic(Old old) {
        Link[] holders = new Link[LINKS];
        for (int i = 0; i < LINKS; i++) {
            holders[i] = new Link(i, null);
            old.array[i] = new Link(i, null);
        }
        return storeFields(holders, links());
    }

    @Benchmark
    public Object nullIntoOld(Old old) {
        return storeFields(old.holders, new Link[LINKS]);
    }

    /** A card mark, with nothing to publish. */
    @Benchmark
    public Object publicIntoOld(Old old) {
        return storeFields(old.holders, old.values);
    }

    /** Every store allocates and publishes one object. */
    @Benchmark
    public void privateIntoOld(Old old) {
        for (int i = 0; i < STORES; i++) {
            old.holders[i % LINKS].next = new Link(i, null);
        }
    }

    @Benchmark
    public void elementIntoOld(Old old) {
        for (int i = 0; i < STORES; i++) {
            old.array[i % LINKS] = old.values[valueIndex(i)];
        }
    }

    @Benchmark
    public void atomicIntoOld(Old old, Blackhole blackhole) {
        for (int i = 0; i < STORES; i++) {
            blackhole.consume(
                    (Link) ELEMENT.getAndSet(old.array, i % LINKS, old.values[valueIndex(i)]));
        }
    }

    @Benchmark
    public Object arraycopyIntoPrivate(Old old) {
        return copy(old.values, new Link[LINKS]);
    }

    @Benchmark
    public Object arraycopyIntoOld(Old old) {
        return copy(old.values, old.array);
    }

    private static Link[] links() {
        Link[] links = new Link[LINKS];
        for (int i = 0; i < LINKS; i++) {
            links[i] = new Link(i, null);
        }
        return links;
    }

    // Out of line, so that the compiler knows nothing about the objects and every path runs the
    // same code.
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static Link[] storeFields(Link[] holders, Link[] values) {
        for (int i = 0; i < STORES; i++) {
            holders[i % LINKS].next = values[valueIndex(i)];
        }
        return holders;
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static Link[] copy(Link[] source, Link[] target) {
        for (int i = 0; i < STORES / LINKS; i++) {
            System.arraycopy(source, 0, target, 0, LINKS);
        }
        return target;
    }

    /** Gives each holder another value on every pass. */
    private static int valueIndex(int store) {
        return (store + store / LINKS) % LINKS;
    }
}
