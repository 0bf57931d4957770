// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' scripts contain these options and values. Add to them at a release, and remove none. */
class ReleasedOptionsTest {
    private static final String MEASURING =
            " --collectors NumaGen,NumaGen-always,NumaGen-never,Parallel,Parallel-NUMA,G1,G1-NUMA"
                    + " --collectors ZGC,Shenandoah,Serial"
                    + " --collectors NumaGen-static,NumaGen-control,NumaGen-renewing,Control"
                    + " --placements local,interleave,node:1,remote,kernel --heaps 512m,4g"
                    + " --forks 2 --vm-option=-Xss1m --numagen-option=-Xss1m --timeout 9 --jdk jdk";
    private static final String SWEEPING = MEASURING + " --threads 1,2 --fresh";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run --suite quick --scale tiny --dry-run -o a.json Dmm" + SWEEPING,
                "run --suite paper --scale quick --output a.json",
                "run --suite kernels --scale medium",
                "run --suite numa --scale full",
                "run --scale brief --lockstep --heap-factors 2,4",
                "run --suite micro",
                "run --suite libraries",
                "run --suite service",
                "run --suite all",
                "targets --scale quick --dry-run -o a.json Dmm" + SWEEPING,
                "targets --dacapo d.jar --forks 12 Tomcat",
                "dacapo --jar d.jar --lockstep",
                "compare --same-output --input in.txt -o a.json" + MEASURING + " -- -jar app.jar",
                "dacapo --jar d.jar --heap-factors 2,4 --iterations 3 --size small --validate h2"
                        + SWEEPING,
                "load CAFFEINE --live 6g --limit 15 --loads 100,200 --replaced-bytes 400 --step 5"
                        + " --peer-jdk jdk27 --collectors NumaGen,G1-10ms,ZGC@peer",
                "report a.json --html a.html",
                "report a.json --svg a.svg",
                "run -h",
                "run --help"
            })
    void areStillAccepted(String line) {
        String[] arguments = line.split(" ");
        assertEquals(
                arguments[0], Main.parser().parseArgs(arguments).subcommand().commandSpec().name());
    }
}
