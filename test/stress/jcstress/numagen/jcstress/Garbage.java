// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

import java.util.concurrent.ThreadLocalRandom;

/** Keeps local collections going, and puts dead objects between the published ones. */
final class Garbage {
    private static final int MAX_BYTES = 2048;

    private Garbage() {}

    /** The compilers cannot remove an array whose length they do not know. */
    static void make() {
        byte[] garbage = new byte[1 + ThreadLocalRandom.current().nextInt(MAX_BYTES)];
        garbage[garbage.length / 2] = 1;
        if (garbage[garbage.length / 3] > 1) {
            throw new AssertionError("a new array was not zeroed");
        }
    }
}
