// SPDX-License-Identifier: GPL-2.0-only
package org.dacapo.harness;

/** Stands in for the class of this name in DaCapo's harness. */
public record CommandLineArgs(int iterations) {}
