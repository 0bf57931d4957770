// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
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
  NumaGenLocker locker(_global_lock);
  for (int i = 0; i < _samples.length() && !_global->is_full(); i++) {
    _global->_samples.append(_samples.at(i));
  }
  _samples.clear();
}

void NumaGenSiteSamples::judge_global() {
  _global->follow([](oop obj) {
    assert(NumaGenChunks::kind_of(obj) == NumaGenChunkKind::Young, "samples are small, and were young");
    return obj->is_forwarded() ? obj->forwardee() : oop(nullptr);
  });
  GrowableArrayCHeap<Sample, mtGC>& samples = _global->_samples;
  const bool starts_marking = NumaGenCycle::is_in(NumaGenPhase::Starting);
  if (starts_marking) {
    _tenured->_samples.clear();
  }
  int still_young = 0;
  for (const Sample sample : samples) {
    if (sample.obj != nullptr && !NumaGenChunks::is_old(sample.obj)) {
      samples.at_put(still_young++, sample);
      continue;
    }
    NumaGenSites::record_fate(sample.site, sample.obj != nullptr);
    if (starts_marking && sample.obj != nullptr) {
      _tenured->add(sample.obj, sample.site);
    }
  }
  samples.trunc_to(still_young);
}

void NumaGenSiteSamples::judge_tenured() {
  for (const Sample sample : _tenured->_samples) {
    NumaGenSites::record_marking(sample.site, NumaGenOldMarks::is_marked(oop(sample.obj)));
  }
}
