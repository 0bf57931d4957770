// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENBACKING_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENBACKING_HPP

#include "memory/allocation.hpp"

// The memory behind runs of chunks, which are named by index.
class NumaGenBacking : public CHeapObj<mtGC> {
public:
  // These take whole granules. They handle no page, so their time does not depend on the size.
  virtual bool commit(size_t first, size_t count) = 0;
  virtual void uncommit(size_t first, size_t count) = 0;
  virtual void bind(size_t first, size_t count, uint node) = 0;

  // These take one stride, which no one is using. The first does what binding cannot to put its pages on the node.
  // The run that is being taken fills the stride, or others may come to use the rest.
  virtual void place(size_t first, size_t count, uint node, bool is_filled) = 0;
  virtual void drop(size_t first, size_t count) = 0;

  virtual void touch(size_t first, size_t count) = 0;

  // Whether chunks that were bound to one node end up on another if they are dropped and bound anew.
  virtual bool can_change_node() const = 0;
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENBACKING_HPP
