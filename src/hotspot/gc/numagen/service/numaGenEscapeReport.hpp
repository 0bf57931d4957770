// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENESCAPEREPORT_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENESCAPEREPORT_HPP

#include "memory/allStatic.hpp"
#include "utilities/globalDefinitions.hpp"

class outputStream;

// Shows the escape profile, on request or at exit.
class NumaGenEscapeReport : AllStatic {
public:
  static const size_t DefaultRows = 20;

  // Starts the profile if the flags ask for it. Stops the VM if their file cannot be written.
  static void follow_flags();
  static void report_at_exit();

  static void print_on(outputStream* st, size_t max_rows);

  // Collapsed stacks, for flame graphs. False on failure, with the reason in errno.
  static bool write_stacks(const char* path);
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENESCAPEREPORT_HPP
