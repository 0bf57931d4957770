// SPDX-License-Identifier: GPL-2.0-only

#include "code/debugInfo.hpp"
#include "code/debugInfoRec.hpp"
#include "code/nmethod.hpp"
#include "code/scopeDesc.hpp"
#include "gc/numagen/base/numaGenText.hpp"
#include "gc/numagen/pretenuring/numaGenSiteKey.hpp"
#include "oops/method.hpp"
#include "utilities/ostream.hpp"

// Calls function(const Method*, int bci), innermost first. A ScopeDesc would also decode the frame's objects.
template <typename Function>
static void inlined_calls_do(nmethod* code, address pc, Function function) {
  for (int offset = code->pc_desc_at(pc)->scope_decode_offset(); offset != DebugInformationRecorder::serialized_null;) {
    DebugInfoReadStream scope(code, offset);
    offset = scope.read_int();
    const Method* const method = scope.read_method();
    function(method, scope.read_bci());
  }
}

NumaGenSiteKey::NumaGenSiteKey(nmethod* code, address pc) {
  inlined_calls_do(code, pc, [&](const Method* method, int bci) { add_call(method, bci); });
}

// The factor is 2^64 divided by the golden ratio.
void NumaGenSiteKey::add_call(const Method* method, int bci) {
  const unsigned parts[] = {method->klass_name()->identity_hash(), method->name()->identity_hash(),
                            method->signature()->identity_hash(), static_cast<unsigned>(bci)};
  for (const unsigned part : parts) {
    _hash = (_hash + part + 1) * UCONST64(0x9e3779b97f4a7c15);
    _hash ^= _hash >> BitsPerInt;
  }
}

bool NumaGenSiteKey::can_be_pretenured(nmethod* code, address pc, bool is_array) {
  SimpleScopeDesc site(code, pc);
  return site.bci() >= 0 && can_be_pretenured(site.method()->java_code_at(site.bci()), is_array);
}

void NumaGenSiteKey::print_on(outputStream* st, nmethod* code, address pc) {
  const char* separator = "";
  inlined_calls_do(code, pc, [&](const Method* method, int bci) {
    if (!method->is_hidden()) {
      st->print_raw(separator);
      NumaGenText::print_call(st, method, bci);
      separator = " from ";
    }
  });
}
