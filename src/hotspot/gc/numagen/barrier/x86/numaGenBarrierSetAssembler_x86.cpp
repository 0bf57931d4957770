// SPDX-License-Identifier: GPL-2.0-only

#include "asm/macroAssembler.inline.hpp"
#include "code/codeBlob.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "gc/numagen/numaGenProbe_x86.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/java.hpp"

#define __ masm->

static const int SharedSlowPathBytes = 4 * K;

// A store calls the runtime for one of two reasons, which the value's age tells apart.
static void call_from_stub(oopDesc* value, JavaThread* current, intptr_t* stub_fp, address bcp) {
  if (NumaGenChunks::is_old(value)) {
    NumaGenShading::shade(value, current);
  } else {
    NumaGenPublisher::publish_from_stub(value, current, stub_fp, bcp);
  }
}

// Only the exchange can make a note, and all else makes the card dirty. So of two threads that race, one dirties it.
void NumaGenBarrierSetAssembler::generate_card_path(MacroAssembler* masm) {
  _card_path = __ pc();
  const Address field(rsp, 4 * wordSize);
  const Address card(rdx, 0);
  Label dirty;
  Label flag;
  Label done;

  __ push(rax);
  __ push(rcx);
  __ push(rdx);
  __ movptr(rcx, field);
  __ movptr(rdx, rcx);
  NumaGenProbe::to_table_entry(masm, rdx, NumaGenThreadData::cards_offset());
  __ cmpb(card, NumaGenCardTable::Clean);
  __ jccb(Assembler::notEqual, dirty);
  __ shrl(rcx, NumaGenCardTable::LogNoteUnit);
  __ orl(rcx, NumaGenCardTable::Note);
  __ movl(rax, NumaGenCardTable::Clean);
  __ lock();
  __ cmpxchgb(rcx, card);
  __ jccb(Assembler::equal, flag);
  __ bind(dirty);
  __ movb(card, NumaGenCardTable::Dirty);

  __ bind(flag);
  __ shrptr(rdx, NumaGenCardTable::LogCardsPerChunk);
  __ addptr(rdx, Address(r15_thread, NumaGenThreadData::chunk_flags_offset()));
  __ cmpb(Address(rdx, 0), NumaGenCardTable::Flagged);
  __ jccb(Assembler::equal, done);
  __ movb(Address(rdx, 0), NumaGenCardTable::Flagged);
  __ bind(done);
  __ pop(rdx);
  __ pop(rcx);
  __ pop(rax);
  __ ret(wordSize);
}

void NumaGenBarrierSetAssembler::generate_old_value_path(MacroAssembler* masm) {
  _old_value_path = __ pc();
  const Address value(rsp, 3 * wordSize);
  const Address field(rsp, 4 * wordSize);
  Label is_marking;
  Label done;

  __ push(rax);
  __ push(rcx);
  __ movptr(rax, value);
  NumaGenProbe::compare_phase(masm, NumaGenPhase::Marking, rcx);
  __ jcc(Assembler::equal, is_marking);

  __ shrptr(rax, NumaGenChunkShift);
  __ mov64(rcx, p2i(NumaGenRememberedSets::biased_ranks()));
  __ cmpw(Address(rcx, rax, Address::times_2), 0);
  __ jcc(Assembler::equal, done);
  __ movptr(rcx, field);
  __ push(rcx);
  __ call(RuntimeAddress(_card_path));
  __ xorl(rax, rax);
  __ jmpb(done);

  __ bind(is_marking);
  __ shrptr(rax, NumaGenCardShift);
  __ mov64(rcx, p2i(NumaGenTables::marks().biased_base()));
  __ movptr(rax, Address(rcx, rax, Address::times_8));
  __ movptr(rcx, value);
  __ shrptr(rcx, LogHeapWordSize);
  __ notptr(rax);
  __ shrptr(rax); // By the low six bits of rcx.
  __ testl(rax, 1);

  __ bind(done);
  __ pop(rcx);
  __ pop(rax);
  __ ret(2 * wordSize);
}

void NumaGenBarrierSetAssembler::generate_shared_slow_path(MacroAssembler* masm) {
  _shared_slow_path = __ pc();
  const Address value(rbp, 2 * wordSize);
  const Address field(rbp, 3 * wordSize);
  Label is_young;
  Label is_dirty;
  Label call_runtime;
  Label done;

  __ enter();
  __ push(rax);
  __ push(rcx);
  __ push(rdx);
  __ cmpptr(value, NULL_WORD);
  __ jcc(Assembler::equal, done);

  __ movptr(rdx, field);
  NumaGenProbe::test_card(masm, Address(rdx, 0), rax);
  __ jcc(Assembler::equal, is_dirty);
  __ movptr(rcx, value);
  NumaGenProbe::test_old(masm, rcx);
  __ jcc(Assembler::notEqual, is_young);
  __ push(rdx);
  __ pushptr(value);
  __ call(RuntimeAddress(_old_value_path));
  __ jcc(Assembler::notZero, call_runtime);
  __ jmp(done);

  __ bind(is_young);
  __ push(rdx);
  __ call(RuntimeAddress(_card_path));
  __ bind(is_dirty);
  NumaGenProbe::skip_if_private(masm, rdx, rcx, done);
  __ movptr(rax, value);
  NumaGenProbe::skip_if_public(masm, rax, rcx, done);

  __ bind(call_runtime);
  __ push_call_clobbered_registers();
  __ movptr(c_rarg0, value);
  __ call_VM_leaf(CAST_FROM_FN_PTR(address, call_from_stub), c_rarg0, r15_thread, rbp, r13 /* the interpreter's bcp */);
  __ pop_call_clobbered_registers();

  __ bind(done);
  __ pop(rdx);
  __ pop(rcx);
  __ pop(rax);
  __ leave();
  __ ret(2 * wordSize);
}

void NumaGenBarrierSetAssembler::barrier_stubs_init() {
  ResourceMark rm;
  BufferBlob* const blob = BufferBlob::create("NumaGen barrier", SharedSlowPathBytes);
  if (blob == nullptr) {
    vm_exit_out_of_memory(SharedSlowPathBytes, OOM_MALLOC_ERROR, "CodeCache: no room for NumaGen's barrier");
  }
  CodeBuffer buffer(blob);
  MacroAssembler masm(&buffer);
  generate_card_path(&masm);
  generate_old_value_path(&masm);
  generate_shared_slow_path(&masm);
  masm.flush();
}

void NumaGenBarrierSetAssembler::store_barrier(MacroAssembler* masm, Address field, Register value, Register tmp) {
  assert(_shared_slow_path != nullptr, "not generated yet");
  assert(!field.uses(tmp) && value != tmp, "need a free register");
  Label done;
  NumaGenProbe::test_filter(masm, field, tmp);
  __ jccb(Assembler::zero, done);
  __ lea(tmp, field);
  __ push(tmp);
  __ push(value);
  __ call(RuntimeAddress(_shared_slow_path));
  __ bind(done);
}

void NumaGenBarrierSetAssembler::oop_store_at(MacroAssembler* masm, DecoratorSet decorators, BasicType type,
                                              Address dst, Register val, Register tmp1, Register tmp2, Register tmp3) {
  // No register stands for null.
  if (val != noreg) {
    assert((decorators & IN_HEAP) != 0, "the interpreter stores to no VM root");
    store_barrier(masm, dst, val, tmp1);
  }
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent would come back here.
  BarrierSetAssembler::store_at(masm, decorators, type, dst, val, tmp1, tmp2, tmp3);
}

// Does what NumaGenBarrierSet::before_array_copy does. A checked copy that fails
// half-way has then published too much, which is harmless.
void NumaGenBarrierSetAssembler::arraycopy_prologue(MacroAssembler* masm, DecoratorSet decorators, BasicType type,
                                                    Register src, Register dst, Register count) {
  if (!is_reference_type(type)) {
    return;
  }
  const Register tmp1 = rax;
  const Register tmp2 = r11;
  assert_different_registers(src, dst, count, tmp1, tmp2);

  Label done;
  Label restore;
  __ testptr(count, count);
  __ jcc(Assembler::zero, done);
  __ push(tmp1);
  __ push(tmp2);

  __ movptr(tmp1, dst);
  NumaGenProbe::skip_if_private(masm, tmp1, tmp2, restore);
  __ movptr(tmp1, src);
  NumaGenProbe::skip_if_public(masm, tmp1, tmp2, restore);

  __ push_call_clobbered_registers(false /* save_fpu */);
  __ movptr(tmp1, src);
  __ movptr(c_rarg1, count);
  __ movptr(c_rarg0, tmp1);
  __ call_VM_leaf(CAST_FROM_FN_PTR(address, NumaGenPublisher::publish_from_array_copy), c_rarg0, c_rarg1, rbp);
  __ pop_call_clobbered_registers(false /* restore_fpu */);

  __ bind(restore);
  __ pop(tmp2);
  __ pop(tmp1);
  __ bind(done);
  ModRefBarrierSetAssembler::arraycopy_prologue(masm, decorators, type, src, dst, count);
}

// Most copies go to cards that are all dirty, and need no call.
void NumaGenBarrierSetAssembler::gen_write_ref_array_post_barrier(MacroAssembler* masm, DecoratorSet decorators,
                                                                  Register dst, Register count, Register tmp) {
  assert_different_registers(dst, count, tmp);
  assert_different_registers(c_rarg0, c_rarg1, tmp);
  Label next_card;
  Label is_clean;
  Label done;

  __ testl(count, count);
  __ jcc(Assembler::zero, done);
  __ lea(tmp, Address(dst, count, Address::times(heapOopSize), -1));
  NumaGenProbe::to_table_entry(masm, tmp, NumaGenThreadData::cards_offset());
  __ push(dst);
  NumaGenProbe::to_table_entry(masm, dst, NumaGenThreadData::cards_offset());
  __ bind(next_card);
  __ cmpb(Address(dst, 0), NumaGenCardTable::Dirty);
  __ jccb(Assembler::notEqual, is_clean);
  __ increment(dst);
  __ cmpptr(dst, tmp);
  __ jccb(Assembler::belowEqual, next_card);
  __ pop(dst);
  __ jmp(done);

  __ bind(is_clean);
  __ pop(tmp);
  __ push_call_clobbered_registers(false /* save_fpu */);
  __ movl(c_rarg1, count);
  __ movptr(c_rarg0, tmp);
  __ call_VM_leaf(CAST_FROM_FN_PTR(address, NumaGenOldStores::after_copy), c_rarg0, c_rarg1);
  __ pop_call_clobbered_registers(false /* restore_fpu */);
  __ bind(done);
}
