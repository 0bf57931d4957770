// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenClosures.hpp"
#include "gc/numagen/memory/numaGenBitmap.hpp"
#include "gc/numagen/memory/numaGenRoots.inline.hpp"
#include "gc/numagen/tracing/numaGenPrivacyProof.hpp"
#include "gc/numagen/tracing/numaGenTracer.hpp"
#include "gc/shared/gcTraceTime.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/threads.hpp"

NumaGenPrivacyProof::NumaGenPrivacyProof(NumaGenWorkers* workers, QuotaFunction quota_of)
  : _workers(workers),
    _quota_of(quota_of),
    _surveys(NEW_C_HEAP_ARRAY(NumaGenSurvey*, Threads::number_of_threads(), mtGC)) {}

NumaGenPrivacyProof::~NumaGenPrivacyProof() {
  for (size_t i = 0; i < _count; i++) {
    delete _surveys[i];
  }
  FREE_C_HEAP_ARRAY(NumaGenSurvey*, _surveys);
}

void NumaGenPrivacyProof::scan_thread(Thread* thread, OopClosure* roots, NMethodClosure* code) {
  const bool has_frames = thread->is_Java_thread() && JavaThread::cast(thread)->has_last_Java_frame();
  const NumaGenSurvey::Quota quota = has_frames ? _quota_of(JavaThread::cast(thread)) : NumaGenSurvey::Quota();
  if (quota.objects == 0) {
    thread->oops_do(roots, code);
    return;
  }
  NumaGenSurvey* const survey = new NumaGenSurvey(JavaThread::cast(thread), _collection, quota);
  _surveys[Atomic::fetch_then_add(&_count, size_t(1))] = survey;
  survey->scan_thread(roots, code);
}

void NumaGenPrivacyProof::survey(NumaGenTracers* tracers, GCTimer* timer) {
  GCTraceTime(Info, gc, phases) time("Survey Stacks", timer);
  volatile bool has_frontier = false;
  surveys_do("NumaGen Survey", [&](uint worker_id, NumaGenSurvey* survey) {
    survey->claim_holders();
    if (survey->has_frontier()) {
      Atomic::store(&has_frontier, true);
    }
  });
  if (!has_frontier) {
    return;
  }
  // Most of what is alive may lie beyond a frontier, so this takes all workers.
  NumaGenIndexClaimer indices(_count);
  tracers->trace("NumaGen Frontiers", [&](NumaGenTracer* tracer) {
    indices.claim_all([&](size_t index) { _surveys[index]->trace_frontier(tracer->root_closure()); });
  });
}

bool NumaGenPrivacyProof::is_claimed(oop obj) const {
  return _count != 0 && _collection.claims->is_set(cast_from_oop<HeapWord*>(obj));
}

bool NumaGenPrivacyProof::do_object_b(oop obj) {
  return _collection.is_reached(obj) || is_claimed(obj);
}

// A claimed object is alive, so this keeps no code from being unloaded. Other constants may be dead, and are not read.
void NumaGenPrivacyProof::trace_claimed_constants(NumaGenTracers* tracers) {
  class Filter : public NumaGenFieldClosure<Filter> {
    const NumaGenPrivacyProof* const _proof;
    OopClosure* const _trace;

  public:
    Filter(const NumaGenPrivacyProof* proof, OopClosure* trace) : _proof(proof), _trace(trace) {}
    void visit(oop* p) {
      if (*p != nullptr && _proof->is_claimed(*p)) {
        _trace->do_oop(p);
      }
    }
    void visit(narrowOop* p) { ShouldNotReachHere(); }
  };

  if (_count == 0) {
    return;
  }
  NumaGenRoots roots(NumaGenRootSet::All, _workers->active_workers());
  tracers->trace("NumaGen Constants", [&](NumaGenTracer* tracer) {
    Filter claimed(this, tracer->root_closure());
    NMethodToOopClosure code(&claimed, !NMethodToOopClosure::FixRelocations);
    roots.code_do(&code);
  });
}

void NumaGenPrivacyProof::conclude(NumaGenTracers* tracers) {
  surveys_do("NumaGen Frames", [&](uint worker_id, NumaGenSurvey* survey) {
    survey->conclude(tracers->at(worker_id)->root_closure());
    tracers->at(worker_id)->drain();
  });
}

void NumaGenPrivacyProof::holders_do(OopClosure* update) {
  surveys_do("NumaGen Holders", [&](uint worker_id, NumaGenSurvey* survey) { survey->holders_do(update); });
}
