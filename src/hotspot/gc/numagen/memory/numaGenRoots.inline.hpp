// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MEMORY_NUMAGENROOTS_INLINE_HPP
#define SHARE_GC_NUMAGEN_MEMORY_NUMAGENROOTS_INLINE_HPP

#include "classfile/classLoaderData.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "code/codeCache.hpp"
#include "gc/numagen/base/numaGenClassLoaders.inline.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/shared/oopStorageSetParState.inline.hpp"
#include "gc/shared/scavengableNMethods.hpp"
#include "memory/iterator.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/threads.hpp"

enum class NumaGenRootSet {
  Young,  // The strong roots that may refer to young objects. Compiled code counts as strong.
  Strong, // Only what keeps classes loaded. Compiled code is left to the threads that are running it.
  All     // Weak roots too.
};

// Enumerates the heap's roots once, for any number of workers.
class NumaGenRoots : public StackObj {
  const NumaGenRootSet _set;
  const bool _is_parallel;
  OopStorageSetStrongParState<false /* concurrent */, false /* is_const */> _strong_handles;
  OopStorageSetWeakParState<false /* concurrent */, false /* is_const */> _weak_handles;
  volatile bool _has_claimed_class_loaders = false;
  volatile bool _has_claimed_code = false;
  PlatformMutex _code_lock;
  NMethodIterator _unclaimed_code{NMethodIterator::all};

  static bool try_claim(volatile bool* flag) { return !Atomic::load(flag) && !Atomic::cmpxchg(flag, false, true); }

  // A class loader's flag of modified handles serves as its card.
  static void modified_class_loaders_do(CLDClosure* closure) {
    numagen_class_loaders_do([&](ClassLoaderData* cld) {
      if (cld->has_modified_oops()) {
        closure->do_cld(cld);
      }
    });
  }

  void all_code_do(NMethodClosure* closure) {
    nmethod* batch[32];
    for (size_t count = ARRAY_SIZE(batch); count == ARRAY_SIZE(batch);) {
      {
        NumaGenLocker locker(&_code_lock);
        for (count = 0; count < ARRAY_SIZE(batch) && _unclaimed_code.next(); count++) {
          batch[count] = _unclaimed_code.method();
        }
      }
      for (size_t i = 0; i < count; i++) {
        closure->do_nmethod(batch[i]);
      }
    }
  }

public:
  NumaGenRoots(NumaGenRootSet set, uint workers) : _set(set), _is_parallel(workers > 1) {
    if (_is_parallel) {
      Threads::change_thread_claim_token();
    }
  }

  // For the sets Strong and All, every worker meets every class loader, and the closure has to claim it.
  void class_loaders_do(CLDClosure* closure) {
    if (_set == NumaGenRootSet::Strong) {
      ClassLoaderDataGraph::always_strong_cld_do(closure);
    } else if (_set == NumaGenRootSet::All) {
      ClassLoaderDataGraph::cld_do(closure);
    } else if (_set == NumaGenRootSet::Young && try_claim(&_has_claimed_class_loaders)) {
      modified_class_loaders_do(closure);
    }
  }

  void code_do(NMethodToOopClosure* closure) {
    if (_set == NumaGenRootSet::All) {
      all_code_do(closure);
    } else if (_set == NumaGenRootSet::Young && try_claim(&_has_claimed_code)) {
      ScavengableNMethods::nmethods_do(closure);
    }
  }

  void handles_do(OopClosure* closure) {
    _strong_handles.oops_do(closure);
    if (_set == NumaGenRootSet::All) {
      _weak_handles.oops_do(closure);
    }
  }

  void vm_roots_do(OopClosure* handles, CLDClosure* class_loaders, NMethodToOopClosure* code) {
    class_loaders_do(class_loaders);
    code_do(code);
    handles_do(handles);
  }

  // Calls function(Thread*) for each thread that no other worker has taken.
  template <typename Function>
  void threads_do(Function function) {
    class Closure : public ThreadClosure {
      const Function& _function;

    public:
      explicit Closure(const Function& function) : _function(function) {}

      void do_thread(Thread* thread) override {
        ResourceMark rm;
        _function(thread);
      }
    } closure(function);
    if (_is_parallel) {
      Threads::possibly_parallel_threads_do(true /* is_par */, &closure);
    } else {
      Threads::threads_do(&closure);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MEMORY_NUMAGENROOTS_INLINE_HPP
