// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarker.inline.hpp"
#include "gc/numagen/remset/numaGenDirtyCards.inline.hpp"
#include "gc/numagen/young/numaGenCardScanner.hpp"
#include "gc/numagen/young/numaGenEvacuator.inline.hpp"
#include "memory/iterator.inline.hpp"
#include "oops/compressedOops.inline.hpp"
#include "oops/instanceKlass.inline.hpp"
#include "oops/objArrayOop.inline.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/prefetch.inline.hpp"

#include <type_traits>

// Queuing a field prefetches its value. Small batches are copied before the cache drops them again.
static const int BatchTasks = 64;
static const int BatchRuns = 16;
static const size_t MaxFetchedBytesPerField = 512;
static const size_t CardSliceWords = 2 * NumaGenCardWords;

NumaGenCardScanner::NumaGenCardScanner(NumaGenEvacuator* evacuator, bool may_defer)
  : BasicOopIterateClosure(evacuator->discoverer()),
    _evacuator(evacuator),
    _may_defer(may_defer),
    _remembers(NumaGenRememberedSets::is_in_use()) {}

template <typename T>
ALWAYSINLINE void NumaGenCardScanner::push(T* p) {
  const oop obj = _evacuator->look_at(p, _remembers_on_card);
  if (obj == nullptr) {
    return;
  }
  const intx line = DEFAULT_CACHE_LINE_SIZE;
  for (intx offset = line; offset < _bytes_per_field; offset += line) {
    Prefetch::read(obj->base_addr(), offset);
    Prefetch::read(obj->base_addr(), -offset);
  }
  _batch.append(ScannerTask(p));
}

void NumaGenCardScanner::do_oop(oop* p) {
  push(p);
}

void NumaGenCardScanner::do_oop(narrowOop* p) {
  push(p);
}

// Few of a table's elements matter, and which are null follows no pattern. So they are sifted without a branch.
template <typename T>
inline void NumaGenCardScanner::find_in_elements(objArrayOop array, MemRegion fields) {
  T* const elements = reinterpret_cast<T*>(array->base());
  T* const end = MIN2(elements + array->length(), reinterpret_cast<T*>(fields.end()));
  const uintptr_t base = sizeof(T) == sizeof(oop) ? 0 : uintptr_t(CompressedOops::base());
  const int shift = sizeof(T) == sizeof(oop) ? 0 : CompressedOops::shift();
  const uintptr_t heap = uintptr_t(NumaGenChunks::bottom_of(0));
  const bool remembers = _remembers_on_card;

  T* found[CardSliceWords * HeapWordSize / sizeof(T)];
  size_t count = 0;
  for (T* p = MAX2(elements, reinterpret_cast<T*>(fields.start())); p < end; p++) {
    const uintptr_t bits = *reinterpret_cast<std::conditional_t<sizeof(T) == sizeof(oop), uintptr_t, uint32_t>*>(p);
    const size_t index = (MAX2(base + (bits << shift), heap) - heap) >> NumaGenChunkShift; // Zero for null.
    found[count] = p;
    count += size_t(bits != 0) & (size_t(NumaGenChunks::kind_at(index) != NumaGenChunkKind::Old) |
                                  size_t(remembers && NumaGenRememberedSets::is_in_group(index)));
  }
  for (size_t i = 0; i < count; i++) {
    push(found[i]);
  }
}

// A marker may have passed the object before the store. An unmarked one is yet to be scanned, or dead.
template <typename T>
ATTRIBUTE_FLATTEN inline size_t NumaGenCardScanner::scan_on_cards(oop obj, MemRegion fields) {
  if (NumaGenCycle::marks_tenured() && NumaGenOldMarks::is_marked(obj)) {
    _evacuator->old_marker()->shade_changed(obj, fields, _may_defer);
  }
  Klass* const klass = obj->klass();
  if (klass->is_other_instance_klass()) {
    InstanceKlass::cast(klass)->oop_oop_iterate_bounded<T>(obj, this, fields);
  } else if (klass->is_objArray_klass()) {
    find_in_elements<T>(objArrayOop(obj), fields);
  } else if (!klass->is_typeArray_klass()) {
    obj->oop_iterate(this, fields);
  }
  return obj->size_given_klass(klass);
}

void NumaGenCardScanner::drain_batch() {
  if (_batch.is_empty()) {
    return;
  }
  const size_t fields = static_cast<size_t>(_batch.length());
  const size_t words_before = _evacuator->traced_words();
  _evacuator->trace_in_order(&_batch);
  _bytes_per_field = checked_cast<intx>(
      MIN2((_evacuator->traced_words() - words_before) * HeapWordSize / fields, MaxFetchedBytesPerField));
}

// A thread has stored into the field since the last pause, so no marking has found its holder dead. No marker needs
// to see it: the barrier has shaded each old value that was stored on a card that is not dirty.
void NumaGenCardScanner::scan_noted_fields() {
  _remembers_on_card = _remembers;
  for (void* const field : _noted_fields) {
    if (UseCompressedOops) {
      push(static_cast<narrowOop*>(field));
    } else {
      push(static_cast<oop*>(field));
    }
    if (_batch.length() >= BatchTasks) {
      drain_batch();
    }
  }
  _scanned_words += static_cast<size_t>(_noted_fields.length()) * DEFAULT_CACHE_LINE_SIZE / HeapWordSize;
  _noted_fields.clear();
}

void NumaGenCardScanner::scan_card_run(const CardRun& run) {
  _remembers_on_card = _remembers && run.is_dirty;
  for (HeapWord* start = run.fields.start(); start < run.fields.end(); start += CardSliceWords) {
    const MemRegion slice = MemRegion(start, CardSliceWords).intersection(run.fields);
    NumaGenDirtyCards::objects_do(slice, [&](oop obj) {
      return UseCompressedOops ? scan_on_cards<narrowOop>(obj, slice) : scan_on_cards<oop>(obj, slice);
    });
    if (_batch.length() >= BatchTasks) {
      drain_batch();
    }
  }
}

void NumaGenCardScanner::finish() {
  for (const CardRun& run : _card_runs) {
    scan_card_run(run);
  }
  _card_runs.clear();
  scan_noted_fields();
  drain_batch();
}

// Only fields on the cards are visited, so each card has one worker, who cleans
// it before anyone can find that it has to be dirty again.
void NumaGenCardScanner::scan(size_t index) {
  NumaGenCardTable& cards = NumaGenTables::cards();
  const size_t limit = MIN2(index + 1 + BatchRuns, NumaGenChunks::count());
  const size_t next = cards.next_flagged(index + 1, limit);
  if (next < limit) {
    NumaGenDirtyCards::prefetch_cards(next);
  }

  const MemRegion part = NumaGenDirtyCards::scanned_part(index);
  size_t scanned = 0;
  cards.unflag(index);
  cards.take(
      part,
      [&](void* field) {
        Prefetch::write(field, 0);
        _noted_fields.append(field);
      },
      [&](MemRegion run, bool is_dirty) {
        NumaGenDirtyCards::prefetch(run.start());
        _card_runs.append({run.intersection(part), is_dirty});
        scanned += _card_runs.last().fields.word_size();
        if (_card_runs.length() >= BatchRuns) {
          finish();
        }
      });
  if (_noted_fields.length() >= BatchTasks || scanned >= BatchRuns * NumaGenCardWords) {
    finish();
  }

  // The more of a chunk's cards are dirty, the more often they have been stored into, and would be with a smaller eden.
  _scanned_words += scanned;
  _saturated_words += scanned * scanned / NumaGenChunkWords;
}
