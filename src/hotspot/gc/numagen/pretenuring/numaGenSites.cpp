// SPDX-License-Identifier: GPL-2.0-only

#include "code/nmethod.hpp"
#include "compiler/compilerDefinitions.inline.hpp"
#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/policy/numaGenTrials.hpp"
#include "gc/numagen/pretenuring/numaGenSites.hpp"
#include "gc/shared/tlab_globals.hpp"
#include "logging/log.hpp"
#include "memory/allocation.inline.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/os.hpp"
#include "runtime/safepoint.hpp"

// C2 takes about as long for a byte of code as a pause takes to copy so many. Code is thrown away once it has cost
// as much as replacing it does. That is at most twice the price of knowing the future.
static const size_t CopiedBytesPerCodeByte = 4 * K;

NumaGenSite* NumaGenSites::_table = nullptr;
volatile bool NumaGenSites::_has_steered_methods = false;
volatile bool NumaGenSites::_is_steered_method[Capacity] = {};

void NumaGenSite::follow_history() {
  if (is_pretenured() != _history.is_pretenured()) {
    set_pretenured(_history.is_pretenured());
    log_debug(gc, age)("Site " UINT64_FORMAT_X_0 " is born %s: %u of %u samples have lasted%s", Atomic::load(&_key),
                       is_pretenured() ? "old" : "young", _history.lasting(), _history.samples(),
                       _history.is_barred() ? ", but a marking has found them dead" : "");
  }
}

void NumaGenSite::name_after(nmethod* code, address pc) {
  if (name() != nullptr) {
    return;
  }
  ResourceMark rm;
  stringStream text;
  NumaGenSiteKey::print_on(&text, code, pc);
  char* const copy = os::strdup_check_oom(text.base(), mtGC);
  if (!Atomic::replace_if_null(&_name, static_cast<const char*>(copy))) {
    os::free(copy);
  }
}

bool NumaGenSite::is_steered_in(const nmethod* code) const {
  return is_steered() && code->compile_id() >= Atomic::load(&_first_steered_compile_id);
}

// With ZeroTLAB, compiled code would take old memory for cleared.
void NumaGenSites::initialize() {
  if (NumaGenBirthplaces && CompilerConfig::is_c2_enabled() && UseTLAB && !ZeroTLAB) {
    _table = MmapArrayAllocator<NumaGenSite>::allocate(Capacity, mtGC);
    _has_steered_methods = NumaGenStressBirthplaces;
  }
}

NumaGenSite* NumaGenSites::find(NumaGenSiteKey key) {
  for (size_t probe = 0; probe < ProbedSlots; probe++) {
    if (Atomic::load(&slot(key, probe)->_key) == key.hash()) {
      return slot(key, probe);
    }
  }
  return nullptr;
}

// It replaces the site with the fewest lasting samples. Null if all have to stay.
NumaGenSite* NumaGenSites::add(NumaGenSiteKey key) {
  NumaGenSite* site = nullptr;
  for (size_t probe = 0; probe < ProbedSlots; probe++) {
    NumaGenSite* const other = slot(key, probe);
    if (!other->must_stay() && (site == nullptr || other->_history.lasting() < site->_history.lasting())) {
      site = other;
    }
  }
  if (site != nullptr) {
    site->_history = {};
    site->set_pretenured(false);
    Atomic::store(&site->_key, key.hash());
  }
  return site;
}

void NumaGenSites::record_fate(NumaGenSiteKey key, bool has_lasted) {
  assert_at_safepoint();
  NumaGenSite* site = find(key);
  site = site == nullptr && has_lasted && !NumaGenStressBirthplaces ? add(key) : site;
  if (site != nullptr) {
    site->_history.record(has_lasted);
    site->follow_history();
  }
}

void NumaGenSites::record_marking(NumaGenSiteKey key, bool is_alive) {
  assert_at_safepoint();
  NumaGenSite* const site = find(key);
  if (site != nullptr) {
    site->_history.record_marking(is_alive);
    site->follow_history();
  }
}

bool NumaGenSites::is_steered_method(const Method* method) {
  return has_steered_methods() && (NumaGenStressBirthplaces || Atomic::load(flag_of(method)));
}

const NumaGenSite* NumaGenSites::steer(NumaGenSiteKey key, int compile_id) {
  if (NumaGenStressBirthplaces) {
    return &_table[key.hash() % StressedSlots];
  }
  NumaGenSite* const site = find(key);
  if (site == nullptr || !(site->is_steered() || site->_history.is_promising())) {
    return nullptr;
  }
  // Compilations overtake each other. If two race here, the worst is a needless recompilation.
  if (!site->is_steered() || compile_id < Atomic::load(&site->_first_steered_compile_id)) {
    Atomic::store(&site->_first_steered_compile_id, compile_id);
  }
  return site;
}

// If the new code is plain again, as when it has been inlined differently, the next attempt waits twice as long.
void NumaGenSites::record_misplacement(NumaGenSite* site, nmethod* code) {
  const uint samples = Atomic::add(&site->_misplaced_samples, 1U, memory_order_relaxed);
  const size_t misplaced_bytes = samples * NumaGenTrials::BytesPerSample;
  const size_t code_bytes = static_cast<size_t>(code->insts_size());
  if (misplaced_bytes >> site->_recompilations < code_bytes * CopiedBytesPerCodeByte ||
      Atomic::cmpxchg(&site->_misplaced_samples, samples, 0U) != samples) {
    return;
  }
  log_info(gc, age)("Recompiling %zuK of code, since it has misplaced about %zuM at site " UINT64_FORMAT_X_0 ": %s",
                    code_bytes / K, misplaced_bytes / M, Atomic::load(&site->_key), site->name());
  site->_recompilations++;
  Atomic::store(flag_of(code->method()), true);
  Atomic::store(&_has_steered_methods, true);

  // Its frames stay. A million virtual threads may have some, and deoptimizing each would cost more than all copying.
  code->make_not_used();
}

void NumaGenSites::change_one_at_random() {
  _table[static_cast<size_t>(os::random()) % StressedSlots].set_pretenured(os::random() % 2 == 0);
}
