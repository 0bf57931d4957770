// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_TRACING_NUMAGENPRIVACYPROOF_HPP
#define SHARE_GC_NUMAGEN_TRACING_NUMAGENPRIVACYPROOF_HPP

#include "gc/numagen/tracing/numaGenSurvey.hpp"
#include "gc/numagen/tracing/numaGenWorkers.hpp"

class GCTimer;
class NumaGenTracers;
class Thread;

// Finds out, in the course of a pause's trace, which objects only one thread's Java frames lead to.
// That thread can then have them back as private objects.
//
// 1. The trace starts from all roots but those frames.
// 2. Each thread's survey claims a bounded number of the holders that its frames lead to and that
//    are still unreached. All else that it meets, including others' claims, is its frontier.
// 3. The frontiers are traced, and then whatever references, weak roots and compiled code refer to.
// 4. A holder that is unreached even now has no reference from anywhere else. At last the frames are traced.
//
// As a predicate it says whether an object is alive between steps 3 and 4.
class NumaGenPrivacyProof : public BoolObjectClosure {
public:
  using QuotaFunction = NumaGenSurvey::Quota (*)(JavaThread* thread);

private:
  // A survey seldom takes as long as waking a worker does.
  static const size_t SurveysPerWorker = 4;

  NumaGenWorkers* const _workers;
  const QuotaFunction _quota_of;
  NumaGenSurvey::Collection _collection = {};
  NumaGenSurvey** const _surveys; // Has room for all Java threads.
  volatile size_t _count = 0;

  // Calls function(uint worker_id, NumaGenSurvey*), in parallel if there are many.
  template <typename Function>
  void surveys_do(const char* name, Function function) const {
    _workers->for_each(name, _count, _count / SurveysPerWorker,
                       [&](uint worker_id, size_t index) { function(worker_id, _surveys[index]); });
  }

  bool is_claimed(oop obj) const;

public:
  // A thread whose quota is zero takes no part.
  NumaGenPrivacyProof(NumaGenWorkers* workers, QuotaFunction quota_of);
  ~NumaGenPrivacyProof();
  NONCOPYABLE(NumaGenPrivacyProof);

  void begin(const NumaGenSurvey::Collection& collection) { _collection = collection; }

  // Takes the place of Thread::oops_do.
  void scan_thread(Thread* thread, OopClosure* roots, NMethodClosure* code);

  // Once the trace from all other roots is complete.
  void survey(NumaGenTracers* tracers, GCTimer* timer);

  bool do_object_b(oop obj) override;

  // For a trace that has read only the code that is running. All other code names its constants too.
  void trace_claimed_constants(NumaGenTracers* tracers);

  // Once references and weak roots have been processed.
  void conclude(NumaGenTracers* tracers);

  // For a collection that moves objects after its trace.
  void holders_do(OopClosure* update);

  // Calls function(JavaThread*, const NumaGenSurvey::Objects&) for each thread that has holders to itself,
  // possibly in parallel.
  template <typename Function>
  void results_do(Function function) const {
    surveys_do("NumaGen Give Back", [&](uint worker_id, const NumaGenSurvey* survey) {
      if (!survey->holders().is_empty()) {
        function(survey->thread(), survey->holders());
      }
    });
  }
};

#endif // SHARE_GC_NUMAGEN_TRACING_NUMAGENPRIVACYPROOF_HPP
