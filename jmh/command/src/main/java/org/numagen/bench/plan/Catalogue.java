// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.plan;

import static org.numagen.bench.plan.Group.KERNELS;
import static org.numagen.bench.plan.Group.LIBRARIES;
import static org.numagen.bench.plan.Group.MICRO;
import static org.numagen.bench.plan.Group.MIGRATION;
import static org.numagen.bench.plan.Group.NUMA;
import static org.numagen.bench.plan.Group.SERVICE;
import static org.numagen.bench.plan.Scale.QUICK;
import static org.numagen.bench.plan.Scale.TINY;

import org.numagen.jmh.micro.Ring;
import org.numagen.jmh.migration.Readers;
import org.numagen.jmh.service.RequestService;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Everything that {@code run} can run. */
final class Catalogue {
    private Catalogue() {}

    static List<Entry> entries() {
        return Stream.of(kernels(), probes(), mechanisms(), patterns(), libraries(), service())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Entry> kernels() {
        return List.of(
                Entry.of(KERNELS, "BarnesHut.run")
                        .at(TINY, "size=1500", "steps=2")
                        .at(QUICK, "size=10000", "steps=2"),
                Entry.of(KERNELS, "Raytracer.run").sized(32, 256),
                Entry.of(KERNELS, "Quicksort.run").sized(20_000, 200_000),
                Entry.of(KERNELS, "Smvm.run").sized(10_000, 100_000),
                Entry.of(KERNELS, "Dmm.run").sized(40, 180));
    }

    private static List<Entry> probes() {
        List<Entry> entries = new ArrayList<>();
        entries.add(Entry.of(NUMA, "Numa01.run").sized(8, 256));
        entries.add(Entry.of(NUMA, "Numa02.run").sized(8, 256));
        entries.add(Entry.of(NUMA, "Numa02.run", "oversubscription=2").sized(8, 256));
        for (int percent : List.of(0, 25, 50, 100)) {
            entries.add(
                    Entry.of(NUMA, "Triad.run", "layout=ONE_MEMORY", "remotePercent=" + percent)
                            .sized(8, 256));
        }
        entries.add(Entry.of(NUMA, "Triad.run", "layout=CROSSED").sized(8, 256));
        entries.add(Entry.of(NUMA, "Triad.run", "layout=SPLIT").sized(8, 256));
        entries.add(Entry.of(NUMA, "Mergesort.run").at(TINY, "size=20000"));
        entries.add(Entry.of(NUMA, "Heat.run").at(TINY, "size=64"));
        entries.add(Entry.of(NUMA, "Transpose.run").at(TINY, "size=200"));
        for (Readers.Shape shape : Readers.Shape.values()) {
            entries.add(Entry.of(MIGRATION, "Readers.run", "shape=" + shape).sized(1, 1));
        }
        return entries;
    }

    /** Each isolates one part of the collector. */
    private static List<Entry> mechanisms() {
        List<Entry> entries = new ArrayList<>();
        for (String path :
                List.of(
                        "privateIntoPrivate",
                        "publicIntoPrivate",
                        "privateBesidePublic",
                        "nullIntoOld",
                        "publicIntoOld",
                        "privateIntoOld",
                        "elementIntoOld",
                        "atomicIntoOld",
                        "arraycopyIntoPrivate",
                        "arraycopyIntoOld")) {
            entries.add(Entry.of(MICRO, "Barrier." + path));
        }
        for (int objects : List.of(1, 3, 256)) {
            entries.add(Entry.of(MICRO, "Publication.keep", "size=" + objects));
            entries.add(Entry.of(MICRO, "Publication.publish", "size=" + objects));
        }
        for (int depth : List.of(30, 1000)) {
            for (int kilobytes : List.of(1, 32, 256)) {
                entries.add(
                        Entry.of(
                                MICRO,
                                "MinorCollection.run",
                                "depth=" + depth,
                                "liveKilobytes=" + kilobytes));
            }
        }
        for (int megabytes : List.of(16, 160)) {
            entries.add(Entry.of(MICRO, "GlobalCollection.young", "size=" + megabytes));
            entries.add(Entry.of(MICRO, "GlobalCollection.full", "size=" + megabytes));
        }
        return entries.stream().map(Entry::onOneThread).toList();
    }

    /** Each is one way of allocating and sharing. */
    private static List<Entry> patterns() {
        List<Entry> entries = new ArrayList<>();
        for (String objects : List.of("smallObjects", "kilobyteBuffers", "megabyteArrays")) {
            entries.add(Entry.of(MICRO, "Allocation." + objects));
        }
        for (int percent : List.of(0, 1, 3, 10, 30, 60, 100)) {
            entries.add(Entry.of(MICRO, "EscapeRate.run", "percent=" + percent));
        }
        entries.add(Entry.of(MICRO, "ProducerConsumer.run").sized(2000, 20_000));
        entries.add(Entry.of(MICRO, "SharedCache.run").sized(1000, 200_000));
        entries.add(Entry.of(MICRO, "VirtualThreads.run").sized(200, 2000));
        entries.add(Entry.of(MICRO, "VirtualThreads.blocking").sized(200, 2000));
        for (Ring.Form form : Ring.Form.values()) {
            entries.add(
                    Entry.of(MICRO, "Ring.run", "form=" + form)
                            .at(TINY, "size=2000")
                            .onOneThread());
        }
        return entries;
    }

    private static List<Entry> libraries() {
        return List.of(
                Entry.of(LIBRARIES, "JacksonRoundTrip.run").at(TINY, "size=10"),
                Entry.of(LIBRARIES, "LuceneSearch.run").sized(500, 10_000),
                Entry.of(LIBRARIES, "TomcatRequests.run").at(TINY, "size=10"),
                Entry.of(LIBRARIES, "H2Transactions.run").sized(100, 2000),
                Entry.of(LIBRARIES, "XalanTransform.run").at(TINY, "size=10"));
    }

    private static List<Entry> service() {
        List<Entry> entries = new ArrayList<>();
        entries.add(Entry.of(SERVICE, "RequestService.peak").sized(8, 192));
        entries.add(Entry.of(SERVICE, "RequestService.openLoop").sized(8, 192).pacedAt(60));
        for (RequestService.Data data : RequestService.Data.values()) {
            entries.add(
                    Entry.of(SERVICE, "RequestService.peak", "data=" + data, "replacedBytes=16384")
                            .sized(8, 192));
        }
        return entries;
    }
}
