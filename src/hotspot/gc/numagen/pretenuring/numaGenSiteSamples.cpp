// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/pretenuring/numaGenLocality.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "gc/numagen/pretenuring/numaGenSiteSamples.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/mutex.hpp"

// One thread judges them, with a cache miss or two for each. So many take a fraction of a millisecond.
static const int MaxGlobalSamples = 1 * K;

NumaGenSiteSamples* NumaGenSiteSamples::_global = nullptr;
PlatformMutex* NumaGenSiteSamples::_global_lock = nullptr;
NumaGenSiteSamples* NumaGenSiteSamples::_tenured = nullptr;

void NumaGenSiteSamples::initialize() {
  _global = new NumaGenSiteSamples(MaxGlobalSamples);
  _global_lock = new PlatformMutex();
  _tenured = new NumaGenSiteSamples(MaxGlobalSamples);
}

void NumaGenSiteSamples::hand_over() {
  if (_samples.is_empty()) {
    return;
  }
  // Only the next pause makes room again, so a stale answer does no harm.
  if (!_global->is_full()) {
    for (int i = 0; i < _samples.length(); i++) {
      Sample& sample = _samples.at(i);
      sample.was_packed = sample.obj != nullptr && NumaGenLocality::is_packed(sample.obj);
    }
    NumaGenLocker locker(_global_lock);
    for (int i = 0; i < _samples.length() && !_global->is_full(); i++) {
      _global->_samples.append(_samples.at(i));
    }
  }
  _samples.clear();
}

// Only the first copy tells. Later, its own referents may have been tenured before it.
bool NumaGenSiteSamples::is_better_copied(const Sample& sample, oop copy) {
  return !sample.is_survivor && ((!sample.was_packed && NumaGenLocality::is_packed(copy)) ||
                                 NumaGenLocality::indexes_old_data(sample.obj, copy));
}

// One that is better copied counts against its site, as one that has died does.
void NumaGenSiteSamples::judge_global() {
  GrowableArrayCHeap<Sample, mtGC>& samples = _global->_samples;
  const bool starts_marking = NumaGenCycle::is_in(NumaGenPhase::Starting);
  if (starts_marking) {
    _tenured->_samples.clear();
  }
  int still_young = 0;
  for (const Sample sample : samples) {
    assert(sample.obj == nullptr || NumaGenChunks::kind_of(sample.obj) == NumaGenChunkKind::Young,
           "samples are small, and were young");
    const oop copy = sample.obj != nullptr && sample.obj->is_forwarded() ? sample.obj->forwardee() : oop(nullptr);
    if (copy == nullptr || is_better_copied(sample, copy)) {
      NumaGenSites::record_fate(sample.site, false);
    } else if (!NumaGenChunks::is_old(copy)) {
      samples.at_put(still_young++, {copy, sample.site, sample.was_packed, true /* is_survivor */});
    } else {
      NumaGenSites::record_fate(sample.site, true);
      if (starts_marking) {
        _tenured->add(copy, sample.site);
      }
    }
  }
  samples.trunc_to(still_young);
}

void NumaGenSiteSamples::judge_tenured() {
  for (const Sample sample : _tenured->_samples) {
    NumaGenSites::record_marking(sample.site, NumaGenOldMarks::is_marked(oop(sample.obj)));
  }
}
