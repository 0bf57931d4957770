// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.inline.hpp"
#include "code/nmethod.hpp"
#include "code/pcDesc.hpp"
#include "gc/numagen/base/numaGenText.hpp"
#include "gc/numagen/profile/numaGenStoreTrace.hpp"
#include "oops/method.inline.hpp"
#include "runtime/frame.inline.hpp"
#include "runtime/javaThread.hpp"
#include "runtime/vframe.inline.hpp"

// Unlike a vframeStream, it can start between safepoints. It needs no handles,
// and so leaves out those frames of a virtual thread that are still frozen.
class NumaGenStoreFrames : public vframeStreamCommon {
public:
  NumaGenStoreFrames(JavaThread* thread, const frame& top)
    : vframeStreamCommon(thread, RegisterMap::UpdateMap::skip, RegisterMap::ProcessFrames::skip,
                         RegisterMap::WalkContinuation::skip) {
    _stop_at_java_call_stub = false;
    _cont_entry = thread->last_continuation();
    _frame = top;
    while (!fill_from_frame()) {
      _frame = _frame.sender(&_reg_map);
    }
  }

  // Only a safepoint has debug information at exactly its own pc.
  void move_to_store(const NumaGenStoreSite& site) {
    if (is_interpreted_frame()) {
      _bci = _method->bci_from(site.bcp);
      return;
    }
    const PcDesc* const next = nm()->pc_desc_near(site.pc);
    if (next != nullptr && next->scope_decode_offset() != DebugInformationRecorder::serialized_null) {
      fill_from_compiled_frame(next->scope_decode_offset());
    }
  }
};

NumaGenStoreTrace::NumaGenStoreTrace(Thread* current, const NumaGenStoreSite& site) : _kind(site.kind) {
  if (current->is_Java_thread()) {
    walk(JavaThread::cast(current), site);
  }
}

void NumaGenStoreTrace::walk(JavaThread* thread, const NumaGenStoreSite& site) {
  const bool is_generated = _kind == NumaGenStoreSite::Kind::GeneratedCode;
  // The runtime's leaf calls and freezing leave no stack that could be walked.
  const bool is_in_vm = _kind == NumaGenStoreSite::Kind::Runtime && thread->thread_state() == _thread_in_vm;
  if (!is_generated && !(is_in_vm && thread->has_last_Java_frame())) {
    return;
  }

  frame top = is_generated ? frame(site.sp, site.fp, site.pc) : thread->last_frame();
  if (is_generated && !(top.is_java_frame() && top.safe_for_sender(thread))) {
    return;
  }
  NumaGenStoreFrames frames(thread, top);
  if (is_generated) {
    frames.move_to_store(site);
    _compile_id = top.is_compiled_frame() ? frames.nm()->compile_id() : 0;
  }
  for (; !frames.at_end() && _calls.length() < MaxDepth; frames.next()) {
    if (!frames.method()->is_hidden()) {
      _calls.append({frames.method(), frames.bci()});
    }
  }
}

const char* NumaGenStoreTrace::label() const {
  switch (_kind) {
    case NumaGenStoreSite::Kind::FrozenFrames: return "[frozen frames]";
    case NumaGenStoreSite::Kind::Promotion: return "[promotion]";
    default: return "[VM]";
  }
}

void NumaGenStoreTrace::print_with_source_on(outputStream* st, const Call& call) {
  const Symbol* const file = call.method->method_holder()->source_file_name();
  NumaGenText::print_name(st, call.method);
  st->put('(');
  NumaGenText::print_on_one_line(st, file == nullptr ? "Unknown Source" : file->as_C_string());
  NumaGenText::print_line_number(st, call.method, call.bci);
  st->put(')');
}

void NumaGenStoreTrace::print_place_on(outputStream* st) const {
  if (_calls.is_empty()) {
    st->print_raw(label());
    return;
  }
  print_with_source_on(st, _calls.first());
  const int outside_jdk = _calls.find_if([](const Call& call) {
    const ClassLoaderData* const loader = call.method->method_holder()->class_loader_data();
    return !loader->is_boot_class_loader_data() && !loader->is_platform_class_loader_data();
  });
  if (outside_jdk > 0) {
    st->print_raw(" from ");
    print_with_source_on(st, _calls.at(outside_jdk));
  }
}

void NumaGenStoreTrace::print_collapsed_on(outputStream* st, int max_depth) const {
  if (_calls.is_empty()) {
    st->print("%s;", label());
  }
  if (_calls.length() >= max_depth) {
    st->print_raw("[truncated];");
  }
  for (int i = MIN2(_calls.length(), max_depth) - 1; i >= 0; i--) {
    NumaGenText::print_call(st, _calls.at(i).method, _calls.at(i).bci);
    st->put(';');
  }
}
