// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITESAMPLES_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITESAMPLES_HPP

#include "gc/numagen/pretenuring/numaGenSiteKey.hpp"
#include "memory/allStatic.hpp"
#include "oops/oopsHierarchy.hpp"
#include "utilities/growableArray.hpp"

class PlatformMutex;

// Young objects whose sites are known. They are no roots, and are not published: each
// collection that may move or free one says what has become of it.
class NumaGenSiteSamples : public CHeapObj<mtGC> {
  struct Sample {
    oopDesc* obj; // Null once it has died.
    NumaGenSiteKey site;
    bool was_packed = false; // At its birth, or by a local collection.
    bool is_survivor = false;
  };

  const int _capacity;
  GrowableArrayCHeap<Sample, mtGC> _samples;

  // What threads have handed over, for pauses to follow.
  static NumaGenSiteSamples* _global;
  static PlatformMutex* _global_lock;

  // What the pause that started the present marking has tenured. Nothing old moves until that has finished.
  static NumaGenSiteSamples* _tenured;

  static bool is_better_copied(const Sample& sample, oop copy);

public:
  static void initialize();

  explicit NumaGenSiteSamples(int capacity) : _capacity(capacity) {}

  bool is_full() const { return _samples.length() == _capacity; }

  void add(oop obj, NumaGenSiteKey site) {
    assert(!is_full(), "no room");
    _samples.append({obj, site});
  }

  // Replaces each live object by survivor(oop), which is null if it has died.
  template <typename Function>
  void follow(Function survivor) {
    for (int i = 0; i < _samples.length(); i++) {
      oopDesc*& obj = _samples.at(i).obj;
      obj = obj == nullptr ? oop(nullptr) : survivor(oop(obj));
    }
  }

  // A thread's samples, none of which is private, join the global ones as far as there is room.
  void hand_over();

  // After the trace of a young pause: tells the sites of those that have died or been tenured.
  static void judge_global();

  // When a marking has finished.
  static void judge_tenured();

  // For a pause that does not show what would have been tenured.
  static void drop_global() { _global->_samples.clear(); }
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITESAMPLES_HPP
