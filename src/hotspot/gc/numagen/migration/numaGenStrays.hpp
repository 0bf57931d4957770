// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENSTRAYS_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENSTRAYS_HPP

#include "gc/numagen/migration/numaGenPageMover.hpp"

// Binding is only a preference: a node that is full of cached files passes new pages on to another, although it could
// drop the files. This looks where the pages of chunks in use really are, and has the strays moved to their homes.
class NumaGenStrays {
  GrowableArrayCHeap<void*, mtGC> _pages; // A fair sample of those noted.
  int _noted = 0;

public:
  // A thread on the chunk's own node has been seen using it.
  void note(size_t index);

  // Looks at what has been noted since the last call.
  void call_home(NumaGenPageMover* mover);
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENSTRAYS_HPP
