// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_VMSTRUCTS_NUMAGEN_HPP
#define SHARE_GC_NUMAGEN_VMSTRUCTS_NUMAGEN_HPP

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenHeap.hpp"
#include "gc/numagen/service/numaGenMonitoring.hpp"

// What the serviceability agent's NumaGenHeap reads.
// clang-format off
#define VM_STRUCTS_NUMAGENGC(nonstatic_field, volatile_nonstatic_field, static_field, volatile_static_field) \
  nonstatic_field(NumaGenHeap,                _monitoring,       NumaGenMonitoring*) \
  volatile_nonstatic_field(NumaGenMonitoring, _eden_bytes,       size_t)             \
  nonstatic_field(NumaGenMonitoring,          _survivor_bytes,   size_t)             \
  nonstatic_field(NumaGenMonitoring,          _old_bytes,        size_t)             \
  volatile_nonstatic_field(NumaGenChunkPools, _committed_chunks, size_t)             \
  static_field(NumaGenChunks,                 _pools,            NumaGenPagedPools*)

#define VM_TYPES_NUMAGENGC(declare_type, declare_toplevel_type) \
  declare_type(NumaGenHeap, CollectedHeap)                      \
  declare_toplevel_type(NumaGenChunkPools)                      \
  declare_type(NumaGenPagedPools, NumaGenChunkPools)            \
  declare_toplevel_type(NumaGenChunks)                          \
  declare_toplevel_type(NumaGenMonitoring)                      \
  declare_toplevel_type(NumaGenPagedPools*)                     \
  declare_toplevel_type(NumaGenMonitoring*)

#define VM_INT_CONSTANTS_NUMAGENGC(declare_constant) \
  declare_constant(NumaGenChunkShift)
// clang-format on

#endif // SHARE_GC_NUMAGEN_VMSTRUCTS_NUMAGEN_HPP
