// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALVERIFIER_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALVERIFIER_HPP

#include "memory/allStatic.hpp"

class JavaThread;

class NumaGenLocalVerifier : AllStatic {
public:
  // Re-traces the current thread's private objects just after it has collected
  // them, and checks that each lies intact in memory that the collection kept.
  static void verify_after_collection(JavaThread* current);
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALVERIFIER_HPP
