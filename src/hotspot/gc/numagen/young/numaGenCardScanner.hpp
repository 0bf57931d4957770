// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENCARDSCANNER_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENCARDSCANNER_HPP

#include "gc/shared/taskqueue.hpp"
#include "memory/iterator.hpp"
#include "memory/memRegion.hpp"
#include "utilities/growableArray.hpp"

class NumaGenEvacuator;

// One worker's reading of the cards that are not clean. It gives an evacuator the fields
// that refer to young objects, and shows that one's marker what has changed.
class NumaGenCardScanner : public BasicOopIterateClosure {
  struct CardRun {
    MemRegion fields;
    bool is_dirty; // Otherwise it is remembered.
  };

  NumaGenEvacuator* const _evacuator;
  const bool _may_defer;
  const bool _remembers;
  bool _remembers_on_card = false; // A card that is not dirty is in all sets that it belongs in.

  // Cards are scattered, so what they name waits here while it is fetched.
  GrowableArrayCHeap<void*, mtGC> _noted_fields;
  GrowableArrayCHeap<CardRun, mtGC> _card_runs;
  GrowableArrayCHeap<ScannerTask, mtGC> _batch;

  // What a field on a card leads to mostly lies around its value, and is fetched with that.
  intx _bytes_per_field = 0;

  size_t _scanned_words = 0;
  size_t _saturated_words = 0;

  template <typename T>
  inline void push(T* p);

  template <typename T>
  void find_in_elements(objArrayOop array, MemRegion fields);

  template <typename T>
  size_t scan_on_cards(oop obj, MemRegion fields);

  void drain_batch();
  void scan_noted_fields();
  void scan_card_run(const CardRun& run);

public:
  // Whether the cards of long arrays may be left to the markers.
  NumaGenCardScanner(NumaGenEvacuator* evacuator, bool may_defer);

  void do_oop(oop* p) final;
  void do_oop(narrowOop* p) final;

  // Cleans and scans the cards of one chunk or tail. Some of that may be left for a later call, or for the second.
  void scan(size_t index);
  void finish();

  size_t scanned_words() const { return _scanned_words; }

  // The part of those that a smaller eden would have left too.
  size_t saturated_words() const { return _saturated_words; }
};

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENCARDSCANNER_HPP
