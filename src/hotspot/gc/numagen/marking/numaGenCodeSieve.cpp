// SPDX-License-Identifier: GPL-2.0-only

#include "code/codeCache.hpp"
#include "code/nmethod.hpp"
#include "gc/numagen/marking/numaGenCodeSieve.hpp"
#include "memory/iterator.hpp"
#include "runtime/mutexLocker.hpp"
#include "runtime/safepoint.hpp"

bool NumaGenCodeSieve::has_constant(nmethod* nm, Test test) {
  struct Search : public OopClosure {
    const Test _test;
    bool _has_found = false;

    explicit Search(Test test) : _test(test) {}

    void do_oop(oop* p) override {
      const oop constant = *p;
      _has_found = _has_found || (constant != nullptr && _test(constant));
    }
    void do_oop(narrowOop* p) override { ShouldNotReachHere(); }
  } search(test);
  nm->oops_do(&search);
  return search._has_found;
}

void NumaGenCodeSieve::start(Test catches) {
  assert_at_safepoint();
  _catches = catches;
  _last = nullptr;
  _is_complete = false;
  _bytes = 0;
  _cold_bytes = 0;
  _caught.clear_and_deallocate();
}

// C1 patches a method many times in a row.
void NumaGenCodeSieve::sift(nmethod* nm) {
  assert_locked_or_safepoint(CodeCache_lock);
  if (_catches != nullptr && (_caught.is_empty() || _caught.last() != nm) && has_constant(nm, _catches)) {
    _caught.append(nm);
  }
}

// The lock is taken for each method, so that the compilers never wait long.
bool NumaGenCodeSieve::advance(NumaGenDeadline deadline) {
  assert(_catches != nullptr, "not started");
  while (!_is_complete && deadline.allows_more()) {
    ConditionalMutexLocker locker(CodeCache_lock, !SafepointSynchronize::is_at_safepoint(),
                                  Mutex::_no_safepoint_check_flag);
    NMethodIterator code(NMethodIterator::all, _last);
    _is_complete = !code.next();
    if (!_is_complete) {
      _last = code.method();
      _bytes += _last->size();
      _cold_bytes += _last->is_cold() ? _last->size() : 0;
      sift(_last);
    }
  }
  return _is_complete;
}
