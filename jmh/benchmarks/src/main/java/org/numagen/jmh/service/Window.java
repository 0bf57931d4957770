// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.service;

import org.numagen.jmh.support.Metric;

import java.util.Map;

/** What was measured between two readings of {@link System#nanoTime}. */
public record Window(long startNanos, long endNanos, Map<Metric, Double> metrics) {}
