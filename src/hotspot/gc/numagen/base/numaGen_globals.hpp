// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGEN_GLOBALS_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGEN_GLOBALS_HPP

#include "runtime/globals_shared.hpp"

// clang-format off
#define GC_NUMAGEN_FLAGS(develop, develop_pd, product, product_pd, range, constraint) \
                                                                            \
  product(ccstr, NumaGenLocalHeaps, "adaptive",                             \
          "Which threads get a local heap: adaptive (those that gain from " \
          "one), always or never")                                          \
                                                                            \
  product(size_t, NumaGenLocalHeapSize, 0,                                  \
          "Initial size of a local heap in bytes; 0 derives it from the "   \
          "size of the processor's caches")                                 \
          range(0, 4 * G)                                                   \
                                                                            \
  product(size_t, NumaGenMaxLocalHeapSize, 32 * M,                          \
          "Size in bytes that a local heap may grow to. It bounds how "     \
          "long a local collection can delay a safepoint")                  \
          range(16 * K, 4 * G)                                              \
                                                                            \
  product(ccstr, NumaGenPlacement, "local",                                 \
          "The NUMA node that memory is taken from: local, interleave, "    \
          "node:N, remote or kernel")                                       \
                                                                            \
  product(bool, NumaGenMigration, true,                                     \
          "Move old data to the NUMA node that uses it, and spread what "   \
          "several nodes use")                                              \
                                                                            \
  product(ccstr, NumaGenPinThreads, "none",                                 \
          "How allocating threads are pinned to NUMA nodes: none, spread "  \
          "or near:DEVICE")                                                 \
                                                                            \
  product(bool, NumaGenG1Names, false,                                      \
          "Give the beans, pools and causes the names that G1's have. It "  \
          "is on by default where NumaGen displaces G1")                    \
                                                                            \
  product(bool, NumaGenEscapeProfile, false,                                \
          "Sample publications, and log at exit which stores publish the "  \
          "most bytes")                                                     \
                                                                            \
  product(ccstr, NumaGenEscapeStacksFile, nullptr,                          \
          "Sample publications, and write their collapsed stacks to this "  \
          "file at exit")                                                   \
                                                                            \
  product(uint, NumaGenFakeNodes, 0, DIAGNOSTIC,                            \
          "Pretend that the machine has this many NUMA nodes; 0 uses the "  \
          "real ones")                                                      \
          range(0, 64)                                                      \
                                                                            \
  product(bool, NumaGenBirthplaces, true, DIAGNOSTIC,                       \
          "Let each allocation site allocate where its objects end up")     \
                                                                            \
  product(bool, NumaGenVerify, false, DIAGNOSTIC,                           \
          "Verify the heap around pauses and local collections")            \
                                                                            \
  product(size_t, NumaGenStressInterval, 0, DIAGNOSTIC,                     \
          "Collect a local heap whenever its thread has allocated this "    \
          "many bytes; 0 turns the stress off")                             \
          range(0, 1 * G)                                                   \
                                                                            \
  product(bool, NumaGenStressMarking, false, DIAGNOSTIC,                    \
          "Mark and evacuate old data all the time")                        \
                                                                            \
  product(bool, NumaGenStressMigration, false, DIAGNOSTIC,                  \
          "Move old data between NUMA nodes all the time")                  \
                                                                            \
  product(bool, NumaGenStressBirthplaces, false, DIAGNOSTIC,                \
          "Give allocation sites random birthplaces, and keep changing "    \
          "them")                                                           \
                                                                            \
  develop(ccstr, NumaGenSkipPublicationOf, nullptr,                         \
          "Break the write barrier for instances of the named class, to "   \
          "test the verifier")

// end of GC_NUMAGEN_FLAGS
// clang-format on

DECLARE_FLAGS(GC_NUMAGEN_FLAGS)

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGEN_GLOBALS_HPP
