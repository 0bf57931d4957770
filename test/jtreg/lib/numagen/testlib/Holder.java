// SPDX-License-Identifier: GPL-2.0-only

package numagen.testlib;

import java.util.Arrays;

/** One slot of each kind that a reference can be stored in. */
public final class Holder {
    /** Long enough for arraycopy to use its stubs, and to span cards. */
    public static final int LENGTH = 300;

    public static Object staticField;

    public final Object[] array = new Object[LENGTH];
    public final Payload[] typedArray = new Payload[LENGTH];
    public Object field;
    public volatile Object volatileField;

    /** An index that the compilers cannot fold. */
    public int index = LENGTH / 2;

    void clear() {
        staticField = null;
        field = null;
        volatileField = null;
        Arrays.fill(array, null);
        Arrays.fill(typedArray, null);
    }
}
