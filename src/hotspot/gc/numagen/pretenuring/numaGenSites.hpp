// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITES_HPP
#define SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITES_HPP

#include "gc/numagen/policy/numaGenSiteHistory.hpp"
#include "gc/numagen/pretenuring/numaGenSiteKey.hpp"
#include "memory/allStatic.hpp"
#include "runtime/atomic.hpp"

// An allocation site of which some sample has lasted.
//
// C2 compiles it in one of two ways. Plain code uses the TLAB. Steered code reads the site's mask on each allocation,
// and keeps the barriers of the stores that initialize the object. So only the first decision needs a recompilation.
//
// Only pauses change the key and the history. A compiler may see them half changed, which at worst misplaces objects.
class NumaGenSite {
  friend class NumaGenSites;

  volatile uint64_t _key;
  volatile intptr_t _mask; // All ones while its objects are born old, and otherwise zero.
  const char* volatile _name;
  volatile uint _misplaced_samples; // From plain code, since that was last thrown away.
  volatile int _first_steered_compile_id;
  uint _recompilations;
  NumaGenSiteHistory _history;

  void set_pretenured(bool is_pretenured) { Atomic::store(&_mask, intptr_t(is_pretenured ? -1 : 0)); }

  void follow_history();

  // Compiled code or a report may be using it.
  bool must_stay() const { return _first_steered_compile_id != 0 || _name != nullptr; }

public:
  bool is_pretenured() const { return Atomic::load(&_mask) != 0; }
  address mask_address() const { return reinterpret_cast<address>(const_cast<intptr_t*>(&_mask)); }

  const NumaGenSiteHistory& history() const { return _history; }

  // Null until a thread has come upon it while it was pretenured.
  const char* name() const { return Atomic::load_acquire(&_name); }
  void name_after(nmethod* code, address pc);

  bool is_steered() const { return Atomic::load(&_first_steered_compile_id) != 0; }
  bool is_steered_in(const nmethod* code) const;
};

// All such sites, in a table of fixed size, since compiled code has their addresses.
class NumaGenSites : AllStatic {
  static const size_t Capacity = 4 * K;
  static const size_t ProbedSlots = 8;
  static const size_t StressedSlots = 13; // Under stress, all sites share these.

  static NumaGenSite* _table; // Null if no site is ever pretenured.
  static volatile bool _has_steered_methods;

  // By a hash of the methods whose code has been thrown away for their sites' sake.
  static volatile bool _is_steered_method[Capacity];

  static NumaGenSite* slot(NumaGenSiteKey key, size_t probe) { return &_table[(key.hash() + probe) % Capacity]; }
  static volatile bool* flag_of(const Method* method) {
    return &_is_steered_method[NumaGenSiteKey(method).hash() % Capacity];
  }
  static NumaGenSite* add(NumaGenSiteKey key);

public:
  static void initialize();
  static bool is_enabled() { return _table != nullptr; }

  // Null if it is not among them.
  static NumaGenSite* find(NumaGenSiteKey key);

  // In a pause. These are as in NumaGenSiteHistory.
  static void record_fate(NumaGenSiteKey key, bool has_lasted);
  static void record_marking(NumaGenSiteKey key, bool is_alive);

  // For C2. The first says whether a compilation of this method may steer sites at all. The second
  // returns the site if the compilation has to steer it, and otherwise null.
  static bool is_steered_method(const Method* method);
  static const NumaGenSite* steer(NumaGenSiteKey key, int compile_id);

  static bool has_steered_methods() { return Atomic::load(&_has_steered_methods); }

  // This plain code has allocated a sample at a pretenured site. If it has cost too much, it is entered no more.
  static void record_misplacement(NumaGenSite* site, nmethod* code);

  // For NumaGenStressBirthplaces.
  static void change_one_at_random();

  // Calls function(const NumaGenSite&) for each site that has a name.
  template <typename Function>
  static void named_sites_do(Function function) {
    for (size_t i = 0; is_enabled() && i < Capacity; i++) {
      if (_table[i].name() != nullptr) {
        function(_table[i]);
      }
    }
  }
};

#endif // SHARE_GC_NUMAGEN_PRETENURING_NUMAGENSITES_HPP
