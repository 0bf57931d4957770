// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.migration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.numagen.jmh.migration.Readers.Shape;
import org.numagen.jmh.support.NumaNode;
import org.numagen.jmh.support.ProcFile;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

class ReadersTest {
    /** More than one operation's passes, so that reading everything takes two. */
    private static final int THREADS = Readers.PASSES + 2;

    private final List<Integer> cpus =
            NumaNode.ofThisMachine().stream().flatMap(node -> node.cpus().stream()).toList();
    private final List<NumaNode> nodes = List.of(node(cpus.getFirst()), node(cpus.getLast()));
    private final Set<Visit> loads = ConcurrentHashMap.newKeySet();
    private final Set<Visit> reads = ConcurrentHashMap.newKeySet();

    private record Visit(int part, String thread, String cpus) {
        static Visit now(int part) {
            Path status = Path.of("/proc/thread-self/status");
            return new Visit(
                    part,
                    Thread.currentThread().getName(),
                    ProcFile.field(status, "Cpus_allowed_list").orElseThrow());
        }
    }

    private static NumaNode node(int cpu) {
        return new NumaNode(0, List.of(cpu), 1, List.of(10));
    }

    /** Every part, visited by each of its threads from that thread's node. */
    private Set<Visit> visits(IntFunction<IntStream> threadsOfPart) {
        return IntStream.range(0, THREADS)
                .boxed()
                .flatMap(part -> threadsOfPart.apply(part).mapToObj(each -> visit(part, each)))
                .collect(Collectors.toSet());
    }

    private Visit visit(int part, int thread) {
        return new Visit(part, "crew-" + thread, "" + nodes.get(thread % 2).cpus().getFirst());
    }

    private Readers startWatched(Shape shape) {
        Readers readers =
                new Readers() {
                    @Override
                    IntFunction<Runnable> loader() {
                        return part -> {
                            loads.add(Visit.now(part));
                            return () -> reads.add(Visit.now(part));
                        };
                    }
                };
        readers.threads = THREADS;
        readers.shape = shape;
        readers.startOn(nodes, 0);
        return readers;
    }

    private static void runTwice(Readers readers) {
        readers.run();
        readers.run();
        readers.stop();
    }

    @Test
    void oneThreadLoadsAndEachReadsItsPart() {
        runTwice(startWatched(Shape.PARTS));
        assertEquals(visits(_ -> IntStream.of(0)), loads);
        assertEquals(visits(IntStream::of), reads);
    }

    @Test
    void swappedPartsGoToAThreadOfTheOtherNode() {
        Readers readers = startWatched(Shape.SWAPPED);
        assertEquals(visits(IntStream::of), reads);
        reads.clear();
        runTwice(readers);
        assertEquals(visits(part -> IntStream.of(Math.floorMod(part - 1, THREADS))), reads);
    }

    @Test
    void allReadAllThatIsShared() {
        runTwice(startWatched(Shape.SHARED));
        assertEquals(visits(_ -> IntStream.range(0, THREADS)), reads);
    }

    @Test
    void ownDataIsBuiltByItsReader() {
        runTwice(startWatched(Shape.OWN));
        assertEquals(visits(IntStream::of), loads);
        assertEquals(loads, reads);
    }

    /** A part throws if it reads anything but what was loaded. */
    @ParameterizedTest
    @EnumSource
    void everyShapeGivesItsAnswer(Shape shape) {
        Readers readers = new Readers();
        readers.size = 2;
        readers.threads = 3;
        readers.shape = shape;
        readers.startOn(nodes, 0);
        runTwice(readers);
    }
}
