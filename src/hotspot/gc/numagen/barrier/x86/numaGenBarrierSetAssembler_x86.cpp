// SPDX-License-Identifier: GPL-2.0-only

#include "asm/macroAssembler.inline.hpp"
#include "code/codeBlob.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/local/numaGenPublisher.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenBarrierSetAssembler_x86.hpp"
#include "gc/numagen/remset/numaGenOldStores.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/java.hpp"
#ifdef COMPILER2
#include "gc/numagen/barrier/c2/numaGenBarrierStubC2.hpp"
#endif

#define __ masm->

static const int SharedSlowPathBytes = 4 * K;

// Turns an address into that of its entry in one of the thread's byte tables.
static void to_table_entry(MacroAssembler* masm, Register addr, ByteSize table) {
  __ shrptr(addr, NumaGenCardShift);
  __ addptr(addr, Address(r15_thread, table));
}

// Sets the zero flag if the store needs no slow path.
static void test_filter(MacroAssembler* masm, Address field, Register tmp) {
  __ lea(tmp, field);
  to_table_entry(masm, tmp, NumaGenThreadData::filter_offset());
  __ cmpb(Address(tmp, 0), 0);
}

// Sets the carry flag if the word at addr is private. Destroys addr.
static void test_private(MacroAssembler* masm, Register addr, Register tmp) {
  __ movptr(tmp, addr);
  __ shrptr(tmp, NumaGenCardShift);
  __ shlptr(tmp, LogBytesPerLong);
  __ addptr(tmp, Address(r15_thread, NumaGenThreadData::public_bits_offset()));
  __ movptr(tmp, Address(tmp, 0));
  __ shrptr(addr, LogHeapWordSize);
  __ btq(tmp, addr);
}

// Sets the zero flag if the field's card is dirty.
static void test_card(MacroAssembler* masm, Address field, Register tmp) {
  __ lea(tmp, field);
  to_table_entry(masm, tmp, NumaGenThreadData::cards_offset());
  __ cmpb(Address(tmp, 0), NumaGenCardTable::Dirty);
}

// Sets the zero flag if addr is in the global heap. That settles most stores without a bit test. Destroys addr.
static void test_global(MacroAssembler* masm, Register addr) {
  to_table_entry(masm, addr, NumaGenThreadData::public_cards_offset());
  __ cmpb(Address(addr, 0), NumaGenPublicMap::Global);
}

// Destroys addr.
static void skip_if_public(MacroAssembler* masm, Register addr, Register tmp, Label& is_public) {
  test_private(masm, addr, tmp);
  __ jcc(Assembler::carryClear, is_public);
}

// Destroys addr.
static void skip_if_private(MacroAssembler* masm, Register addr, Register tmp, Label& is_private) {
  test_private(masm, addr, tmp);
  __ jcc(Assembler::carrySet, is_private);
}

// Sets the zero flag if the object at addr is old. Destroys addr.
static void test_old(MacroAssembler* masm, Register addr) {
  __ shrptr(addr, NumaGenChunkShift);
  __ addptr(addr, Address(r15_thread, NumaGenThreadData::chunk_kinds_offset()));
  __ cmpb(Address(addr, 0), static_cast<int>(NumaGenChunkKind::Old));
}

static void compare_phase(MacroAssembler* masm, NumaGenPhase phase, Register tmp) {
  __ cmp8(ExternalAddress(NumaGenCycle::phase_address()), static_cast<int>(phase), tmp);
}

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
  to_table_entry(masm, rdx, NumaGenThreadData::cards_offset());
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
  compare_phase(masm, NumaGenPhase::Marking, rcx);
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
  test_card(masm, Address(rdx, 0), rax);
  __ jcc(Assembler::equal, is_dirty);
  __ movptr(rcx, value);
  test_old(masm, rcx);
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
  skip_if_private(masm, rdx, rcx, done);
  __ movptr(rax, value);
  skip_if_public(masm, rax, rcx, done);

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
  test_filter(masm, field, tmp);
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
  skip_if_private(masm, tmp1, tmp2, restore);
  __ movptr(tmp1, src);
  skip_if_public(masm, tmp1, tmp2, restore);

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
  to_table_entry(masm, tmp, NumaGenThreadData::cards_offset());
  __ push(dst);
  to_table_entry(masm, dst, NumaGenThreadData::cards_offset());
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

#ifdef COMPILER2

void NumaGenBarrierSetAssembler::c2_fast_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub) {
  if (stub->stores_to_root()) {
    __ jmp(*stub->entry(), false /* maybe_short */);
  } else {
    test_filter(masm, stub->field(), stub->tmp());
    __ jcc(Assembler::notZero, *stub->entry(), false /* maybe_short */);
  }
  __ bind(*stub->continuation());
}

// Borrowing a register here is cheaper than reserving one at every store.
static Register borrow_register(const NumaGenBarrierStubC2* stub) {
  const Register candidates[] = {rax, rcx, rdx, rsi, rdi};
  for (const Register candidate : candidates) {
    if (!stub->field().uses(candidate) && candidate != stub->value() && candidate != stub->tmp()) {
      return candidate;
    }
  }
  ShouldNotReachHere();
  return noreg;
}

static void load_value(MacroAssembler* masm, Register dst, const NumaGenBarrierStubC2* stub) {
  if (stub->value_type() == T_NARROWOOP) {
    __ movl(dst, stub->value());
    __ decode_heap_oop_not_null(dst);
  } else {
    __ movptr(dst, stub->value());
  }
}

// Private objects in a gap share its first and last card with public ones. One byte of the
// bitmap clears most of them, without a second register. Sets the zero flag if it does.
static void test_among_private(MacroAssembler* masm, Address field, Register tmp) {
  __ lea(tmp, field);
  __ shrptr(tmp, LogHeapWordSize + LogBitsPerByte);
  __ addptr(tmp, Address(r15_thread, NumaGenThreadData::public_bits_offset()));
  __ cmpb(Address(tmp, 0), -1);
}

static void call_from_c2(oopDesc* value, JavaThread* current, intptr_t* sp, address pc) {
  if (NumaGenChunks::is_old(value)) {
    NumaGenShading::shade(value, current);
  } else {
    NumaGenPublisher::publish_from_c2(value, current, sp, pc);
  }
}

// It falls through, having recorded the field, if the value is not old.
void NumaGenBarrierSetAssembler::c2_clean_card_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub,
                                                    Label& call_runtime) {
  const Register tmp1 = stub->tmp();
  Label is_young;

  load_value(masm, tmp1, stub);
  test_old(masm, tmp1);
  __ jcc(Assembler::notEqual, is_young);
  compare_phase(masm, NumaGenPhase::Idle, tmp1);
  __ jcc(Assembler::equal, *stub->continuation());
  __ lea(tmp1, stub->field());
  __ push(tmp1);
  load_value(masm, tmp1, stub);
  __ push(tmp1);
  __ call(RuntimeAddress(_old_value_path));
  __ jcc(Assembler::zero, *stub->continuation());
  __ jmp(call_runtime);

  __ bind(is_young);
  __ lea(tmp1, stub->field());
  __ push(tmp1);
  __ call(RuntimeAddress(_card_path));
}

// Most stores that get here put a global value into a global object on a dirty card. They take no branch but the last.
void NumaGenBarrierSetAssembler::c2_slow_path(MacroAssembler* masm, NumaGenBarrierStubC2* stub) {
  const Register tmp1 = stub->tmp();
  const Register tmp2 = borrow_register(stub);
  Label is_not_global;
  Label may_be_public;
  Label is_clean;
  Label is_dirty;
  Label call_runtime;
  Label restore;

  __ bind(*stub->entry());
  if (stub->value_type() == T_NARROWOOP) {
    __ testl(stub->value(), stub->value());
  } else {
    __ testptr(stub->value(), stub->value());
  }
  __ jcc(Assembler::zero, *stub->continuation());

  if (!stub->stores_to_root()) {
    // The fast path has left the address of the filter's entry there.
    __ cmpb(Address(tmp1, 0), NumaGenPublicMap::Global);
    static_assert(NumaGenCardTable::Clean > NumaGenPublicMap::Global, "in shared mode, the filter is the card table");
    __ jcc(Assembler::above, is_clean);
    __ jcc(Assembler::below, is_not_global);
    __ bind(may_be_public);
    test_card(masm, stub->field(), tmp1);
    __ jcc(Assembler::notEqual, is_clean);
    __ bind(is_dirty);
  }
  load_value(masm, tmp1, stub);
  test_global(masm, tmp1);
  __ jcc(Assembler::equal, *stub->continuation());

  __ push(tmp2);
  if (!stub->stores_to_root()) {
    __ lea(tmp1, stub->field());
    skip_if_private(masm, tmp1, tmp2, restore);
  }
  load_value(masm, tmp1, stub);
  skip_if_public(masm, tmp1, tmp2, restore);
  __ pop(tmp2);
  __ bind(call_runtime);
  {
    __ movptr(tmp1, rsp);
    SaveLiveRegisters save(masm, stub);
    // The value and the stack pointer may each lie in the other's argument register.
    __ push(tmp1);
    load_value(masm, c_rarg0, stub);
    __ pop(c_rarg2);
    __ movptr(c_rarg1, r15_thread);
    __ Assembler::lea(c_rarg3, stub->place() != nullptr ? restore : *stub->continuation());
    __ call(RuntimeAddress(CAST_FROM_FN_PTR(address, call_from_c2)), rax);
  }
  __ jmp(*stub->continuation());

  __ bind(restore);
  __ pop(tmp2);
  __ jmp(*stub->continuation());

  if (!stub->stores_to_root()) {
    __ bind(is_not_global);
    test_among_private(masm, stub->field(), tmp1);
    __ jcc(Assembler::equal, *stub->continuation());
    __ jmp(may_be_public);

    __ bind(is_clean);
    c2_clean_card_path(masm, stub, call_runtime);
    __ jmp(is_dirty);
  }
}

#endif // COMPILER2
