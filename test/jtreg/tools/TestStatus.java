// SPDX-License-Identifier: GPL-2.0-only

/*
 * @test
 * @summary GC.numagen's text has a row for each node and thread. Its JSON is tested in test/tools
 * @run main/othervm -Xmx64m -XX:NumaGenLocalHeaps=always -XX:NumaGenMaxLocalHeapSize=512k
 *      TestStatus
 */

import static numagen.testlib.Heap.MB;
import static numagen.testlib.Numbers.assertNear;

import jdk.test.lib.process.OutputAnalyzer;

import numagen.testlib.Debuggee;
import numagen.testlib.Heap;
import numagen.testlib.Jcmd;
import numagen.testlib.JdkTool;
import numagen.testlib.Numbers;
import numagen.testlib.Payload;

public class TestStatus {
    private static final int WORK_MB = 16;

    public static void main(String[] args) throws Exception {
        Debuggee worker = new Debuggee(TestStatus::work);
        worker.thread().setName("two\nlines");
        OutputAnalyzer status =
                JdkTool.run("jcmd " + ProcessHandle.current().pid() + " GC.numagen")
                        .shouldMatch("Placement: (local|kernel)")
                        .shouldMatch("Kernel NUMA balancing: (on|off|unknown)")
                        .shouldMatch("Local collections: [1-9]\\d* minor")
                        .shouldMatch("Node +Chunks +Used +Bytes +Used +Fallbacks +Resident")
                        .shouldMatch("^ +\\d+ +[1-9]\\d* +[1-9]\\d* +\\d+K +\\d+K +0 ");
        String row =
                "^ +"
                        + worker.thread().threadId()
                        + " +\\d+ local +512K +# +# +#M +#% +(?:[\\d.]+%|-)  two\\?lines$";
        assertNear(WORK_MB * 4, Numbers.read(status, row, 1), WORK_MB, "minors");
        assertNear(WORK_MB, Numbers.read(status, row, 3), 1, "megabytes allocated");
        assertNear(0, Numbers.read(status, row, 4), 2, "share that escaped");

        new OutputAnalyzer(Jcmd.run("GC.numagen -format=text")).shouldMatch(" local .*two\\?lines");
        new OutputAnalyzer(Jcmd.run("help")).shouldContain("GC.numagen\nGC.numagen_escapes\n");
        for (String format : new String[] {"xml", "JSON", "''", "j".repeat(10_000)}) {
            Jcmd.assertRefuses("GC.numagen -format=" + format, "Invalid -format: use text or json");
        }
        Jcmd.assertRefuses("GC.numagen -format=", "-format");
        Jcmd.assertRefuses("GC.numagen -format", "-format");
        ((Payload) worker.finish()).verify(1);
    }

    private static Object work() {
        Payload payload = Payload.create(1);
        Heap.churn(WORK_MB * MB);
        Debuggee.halt();
        return payload;
    }
}
