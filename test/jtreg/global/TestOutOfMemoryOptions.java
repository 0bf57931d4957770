// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary HeapDumpOnOutOfMemoryError and ExitOnOutOfMemoryError work
 * @run driver TestOutOfMemoryOptions
 */

import static jdk.test.lib.Asserts.assertGT;

import static numagen.testlib.Heap.KB;
import static numagen.testlib.Heap.MB;

import numagen.testlib.ChildVm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

public class TestOutOfMemoryOptions {
    private static final int EXIT_ON_OUT_OF_MEMORY = 3;

    static final class Hoarder {
        public static void main(String[] args) {
            List<byte[]> hoard = new ArrayList<>();
            while (true) {
                hoard.add(new byte[10 * KB]);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        ChildVm.run(
                        "-Xmx16m -XX:NumaGenLocalHeaps=always -XX:+ExitOnOutOfMemoryError"
                                + " -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=heap.hprof",
                        Hoarder.class)
                .shouldContain("Heap dump file created")
                .shouldContain("Terminating due to java.lang.OutOfMemoryError: Java heap space")
                .shouldHaveExitValue(EXIT_ON_OUT_OF_MEMORY);
        assertGT(Files.size(Path.of("heap.hprof")), 8L * MB, "the dump holds the hoard");
    }
}
