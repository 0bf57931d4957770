// SPDX-License-Identifier: GPL-2.0-only

package numagen.tools;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Operations whose bytes meet different fates. No compiler can remove their allocations. */
@State(Scope.Thread)
public class Allocations {
    public static final int MB = 1024 * 1024;

    /** About what one small operation allocates. */
    public static final int OPERATION_BYTES = 32 * 1024;

    private static final Object[] SHARED = new Object[64];

    /** Not final, so that the compilers know no array's length. */
    private int linkBytes = 216;

    private int next;

    @Benchmark
    public Object privateList() {
        Object[] list = null;
        for (int i = 0; i < OPERATION_BYTES / 256; i++) {
            list = new Object[] {list, new byte[linkBytes]};
        }
        return list;
    }

    @Benchmark
    public Object sharedList() {
        return share(privateList());
    }

    /** Leaves few enough published objects in a chunk for the gaps between them to be reused. */
    @Benchmark
    public Object rareEscape() {
        share(new byte[linkBytes]);
        return privateList();
    }

    @Benchmark
    public Object largeArray() {
        return new byte[MB + linkBytes];
    }

    private Object share(Object object) {
        next = (next + 1) % SHARED.length;
        SHARED[next] = object;
        return object;
    }

    public static void repeat(int megabytes, Runnable smallOperation) {
        for (int i = 0; i < megabytes * (MB / OPERATION_BYTES); i++) {
            smallOperation.run();
        }
    }
}
