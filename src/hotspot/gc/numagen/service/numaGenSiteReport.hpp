// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENSITEREPORT_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENSITEREPORT_HPP

#include "memory/allStatic.hpp"

class outputStream;

// Shows the allocation sites that have been chosen for pretenuring, and where their objects are born now.
class NumaGenSiteReport : AllStatic {
public:
  // Nothing if there are none.
  static void print_text_on(outputStream* st);
  // As members of an object that goes on after them.
  static void print_json_on(outputStream* st);
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENSITEREPORT_HPP
