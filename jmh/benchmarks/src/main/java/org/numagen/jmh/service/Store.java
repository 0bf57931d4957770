// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import java.util.random.RandomGenerator;

/** The long-lived data that a service's requests read and replace. */
interface Store {
    /** Handles one request. Any number of threads may do so at once. */
    String serve(RandomGenerator random);
}
