// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.bench.results;

import com.fasterxml.jackson.annotation.JsonProperty;

import java.util.Locale;

/** How a run ended. Only {@link #OK} comes with figures. */
public enum Outcome {
    @JsonProperty("ok")
    OK,
    /** The machine or the JDK cannot run this workload under any collector. */
    @JsonProperty("skipped")
    SKIPPED,
    /** An exception or an exit status other than zero. */
    @JsonProperty("failed")
    FAILED,
    /** The VM itself died. */
    @JsonProperty("crashed")
    CRASHED,
    @JsonProperty("timed-out")
    TIMED_OUT,
    @JsonProperty("wrong-answer")
    WRONG_ANSWER;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public boolean failure() {
        return this != OK && this != SKIPPED;
    }

    boolean worthRepeating() {
        return this != SKIPPED && this != TIMED_OUT;
    }
}
