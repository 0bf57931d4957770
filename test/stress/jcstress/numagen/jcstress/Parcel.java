// SPDX-License-Identifier: GPL-2.0-only

package numagen.jcstress;

/** A small graph that is private when made. Its final fields are visible even after a race. */
final class Parcel {
    static final int ABSENT = 0;
    static final int DAMAGED = -1;

    private final int tag;
    private final int[][] contents;

    Parcel(int tag) {
        this.tag = tag;
        this.contents = new int[][] {{tag, ~tag}};
    }

    /** Returns the tag of an intact parcel, or else ABSENT or DAMAGED. */
    static int inspect(Object candidate) {
        if (candidate == null) {
            return ABSENT;
        }
        return candidate instanceof Parcel parcel && parcel.isIntact() ? parcel.tag : DAMAGED;
    }

    private boolean isIntact() {
        return tag != ABSENT && contents[0][0] == tag && contents[0][1] == ~tag;
    }
}
