// SPDX-License-Identifier: GPL-2.0-only

package numagen.mutator;

import java.lang.invoke.MutableCallSite;

/**
 * The methods of a copy of SpecimenTemplate. Public, because a copy may have a loader of its own.
 */
public interface Specimen {
    /** Returns the value of a static final field. */
    Object readFinal();

    MutableCallSite site();

    /** Calls the site's target. */
    Object call() throws Throwable;

    /** Returns a string that each redefinition changes. */
    String version();

    /** Runs the action under a frame that holds the value, and returns the value. */
    Object hold(Object value, Runnable action);
}
