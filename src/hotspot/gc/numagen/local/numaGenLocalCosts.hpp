// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALCOSTS_HPP
#define SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALCOSTS_HPP

#include "gc/numagen/base/numaGenCounters.hpp"

// What one thread's local heap costs it, by the clock. It sees only numbers.
class NumaGenLocalCosts {
  // A prime, so that the samples do not fall in step with a program's loop.
  static const uint64_t PublicationsPerSample = 61;
  // The samples are an average over about so many objects.
  static constexpr double RememberedObjects = 512;

  // The clock misses the way to the publisher, and the later stores on the same card, which take the slow path.
  // Switching modes in one VM shows that these cost about as much again.
  static constexpr double FullPerTimedCost = 2;

  // The clock also runs while a thread is descheduled. Nothing else takes several cache misses for every object.
  static constexpr double MaxNanosPerObject = 250;

  // Starting a collection, and copying so many bytes, take about as long as so many objects and as one.
  static const size_t ObjectsPerCollection = 64;
  static const size_t CopiedBytesPerObject = 256;

  // Until the samples say otherwise: about that of a small object that is in cache.
  static constexpr double UntimedNanosPerObject = 20;

  double _collection_nanos = 0;
  double _nanos_per_published_object = UntimedNanosPerObject;

  static double credible(jlong nanos, size_t objects) {
    return MIN2(static_cast<double>(nanos), static_cast<double>(objects) * MaxNanosPerObject);
  }

public:
  // Finding a gap and moving to it is too short to be timed.
  static constexpr double NanosPerGap = 60;

  static bool should_time(uint64_t publications) { return publications % PublicationsPerSample == 0; }

  void record_publication(jlong nanos, size_t objects) {
    _nanos_per_published_object = (_nanos_per_published_object * RememberedObjects + credible(nanos, objects)) /
                                  (RememberedObjects + static_cast<double>(objects));
  }

  void record_collection(jlong nanos, size_t objects_and_frames, size_t copied_bytes) {
    _collection_nanos +=
        credible(nanos, ObjectsPerCollection + objects_and_frames + copied_bytes / CopiedBytesPerObject);
  }

  // Since the period began. The work is that of the same period.
  void start_period() { _collection_nanos = 0; }
  double collection_nanos() const { return _collection_nanos; }
  double publication_nanos(const NumaGenCounters& work) const {
    return static_cast<double>(work.published_objects) * _nanos_per_published_object * FullPerTimedCost +
           static_cast<double>(work.gap_tlabs) * NanosPerGap;
  }
};

#endif // SHARE_GC_NUMAGEN_LOCAL_NUMAGENLOCALCOSTS_HPP
