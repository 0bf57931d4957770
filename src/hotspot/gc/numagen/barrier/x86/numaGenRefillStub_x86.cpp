// SPDX-License-Identifier: GPL-2.0-only

#include "asm/macroAssembler.inline.hpp"
#include "code/codeBlob.hpp"
#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/numaGenRefillStub_x86.hpp"
#include "gc/shared/threadLocalAllocBuffer.hpp"
#include "memory/resourceArea.hpp"
#include "oops/instanceKlass.hpp"
#include "runtime/javaThread.hpp"

#define __ _masm->

static const int CodeBytes = 1 * K;
static const int RelocationBytes = 64;

// Memory is zeroed in such blocks, so that most objects take one round.
static const int BlockBytes = 64;

static const int PrefetchedBytes = 256;

// Every gap has room for this, for the rest of its last block, and for the reserve at a TLAB's end.
static const int MaxObjectBytes = NumaGenGaps::MinWords * HeapWordSize - BlockBytes;

// The caller has saved all registers. Only the arguments must reach the slow path.
static constexpr Register Rklass = j_rarg0;
static constexpr Register Rlength = j_rarg1;
static constexpr Register Robject = rax;
static constexpr Register Rbytes = r8;
static constexpr Register Rend = r9;
static constexpr Register Rmutator = r10;
static constexpr Register Rgap = r11;
static constexpr Register Rtmp = rcx;

static Address in_nursery(ByteSize field) {
  return Address(Rmutator, NumaGenMutator::nursery_offset() + field);
}

static Address in_counters(ByteSize counter) {
  return Address(r15_thread, NumaGenThreadData::counters_offset() + counter);
}

// Upstream has no name for it. It is the last of the TLAB's pointers.
static ByteSize tlab_allocation_end_offset() {
  Thread* const thread = Thread::current();
  HeapWord** last = nullptr;
  thread->tlab().addresses_do([&](HeapWord** field) { last = field; });
  return in_ByteSize(checked_cast<int>(pointer_delta(last, thread, 1)));
}

void NumaGenRefillStub::load_instance_size() {
  __ cmpb(Address(Rklass, InstanceKlass::init_state_offset()), InstanceKlass::fully_initialized);
  __ jcc(Assembler::notEqual, _give_up);
  __ movl(Rbytes, Address(Rklass, Klass::layout_helper_offset()));
  __ testl(Rbytes, Klass::_lh_instance_slow_path_bit);
  __ jcc(Assembler::notZero, _give_up);
}

void NumaGenRefillStub::load_array_size() {
  // A negative length is above it too.
  __ cmpl(Rlength, MaxObjectBytes);
  __ jcc(Assembler::above, _give_up);
  assert(Rtmp == rcx && Klass::_lh_log2_element_size_shift == 0, "the layout helper serves as the shift count");
  __ movl(Rtmp, Address(Rklass, Klass::layout_helper_offset()));
  __ movl(Rbytes, Rlength);
  __ shll(Rbytes);
  __ shrl(Rtmp, Klass::_lh_header_size_shift);
  __ andl(Rtmp, Klass::_lh_header_size_mask);
  __ leal(Rbytes, Address(Rbytes, Rtmp, Address::times_1, MinObjAlignmentInBytesMask));
  __ andl(Rbytes, ~MinObjAlignmentInBytesMask);
}

// Does what NumaGenNursery::carve_tlab does with a whole gap.
void NumaGenRefillStub::take_gap() {
  __ cmpl(Rbytes, MaxObjectBytes);
  __ jcc(Assembler::above, _give_up);
  // A thread that has a TLAB has a mutator.
  __ movptr(Rtmp, Address(r15_thread, JavaThread::tlab_top_offset()));
  __ testptr(Rtmp, Rtmp);
  __ jcc(Assembler::zero, _give_up);

  // If the object fits, it is the buffer for pretenuring that has run out.
  __ addptr(Rtmp, Rbytes);
  __ cmpptr(Rtmp, Address(r15_thread, JavaThread::tlab_end_offset()));
  __ jcc(Assembler::below, _give_up);

  __ movptr(Rmutator, Address(r15_thread, NumaGenThreadData::mutator_offset()));
  __ cmpb(in_nursery(NumaGenNursery::stub_may_refill_offset()), 0);
  __ jcc(Assembler::equal, _give_up);

  const Address next_gap = in_nursery(NumaGenNursery::gaps_offset() + NumaGenGaps::next_offset());
  const Address allowance = in_nursery(NumaGenNursery::allowance_offset());
  __ movptr(Rgap, next_gap);
  __ movzwl(Robject, Address(Rgap, byte_offset_of(NumaGenGaps::Gap, start)));
  __ movzwl(Rend, Address(Rgap, byte_offset_of(NumaGenGaps::Gap, end)));
  __ movptr(Rtmp, Robject);
  __ subptr(Rtmp, Rend);
  __ jcc(Assembler::zero, _give_up);
  __ addptr(Rtmp, allowance);
  __ jcc(Assembler::negative, _give_up);

  __ movptr(allowance, Rtmp);
  __ addptr(Rgap, sizeof(NumaGenGaps::Gap));
  __ movptr(next_gap, Rgap);
  __ movptr(Rtmp, in_nursery(NumaGenNursery::gaps_offset() + NumaGenGaps::bottom_offset()));
  __ lea(Robject, Address(Rtmp, Robject, Address::times_ptr));
  __ lea(Rend, Address(Rtmp, Rend, Address::times_ptr));

  // C2's prefetches run ahead of the top, and so miss the start of the gap after this one.
  __ movzwl(Rgap, Address(Rgap, byte_offset_of(NumaGenGaps::Gap, start)));
  for (int offset = 0; offset < PrefetchedBytes; offset += DEFAULT_CACHE_LINE_SIZE) {
    __ prefetcht0(Address(Rtmp, Rgap, Address::times_ptr, offset));
  }
  __ incrementq(in_counters(byte_offset_of(NumaGenCounters, local_tlabs)));
  __ incrementq(in_counters(byte_offset_of(NumaGenCounters, gap_tlabs)));
}

// The start moves as far as the top skips, so that the distance between them is still what has been allocated.
void NumaGenRefillStub::move_tlab() {
  const Address top(r15_thread, JavaThread::tlab_top_offset());
  __ movptr(Rtmp, Robject);
  __ subptr(Rtmp, top);
  __ addq(Address(r15_thread, JavaThread::tlab_start_offset()), Rtmp);
  __ addptr(Rbytes, Robject);
  __ movptr(top, Rbytes);
  __ subptr(Rend, checked_cast<int>(ThreadLocalAllocBuffer::alignment_reserve_in_bytes()));
  __ movptr(Address(r15_thread, JavaThread::tlab_end_offset()), Rend);
  __ movptr(Address(r15_thread, tlab_allocation_end_offset()), Rend);
}

// By now Rbytes is the object's end.
void NumaGenRefillStub::initialize_object(Kind kind) {
  Label next_block;
  __ pxor(xmm0, xmm0);
  __ movptr(Rtmp, Robject);
  __ bind(next_block);
  for (int offset = 0; offset < BlockBytes; offset += 2 * wordSize) {
    __ movdqu(Address(Rtmp, offset), xmm0);
  }
  __ addptr(Rtmp, BlockBytes);
  __ cmpptr(Rtmp, Rbytes);
  __ jccb(Assembler::below, next_block);

  const Address mark(Robject, oopDesc::mark_offset_in_bytes());
  if (UseCompactObjectHeaders) {
    __ movptr(Rtmp, Address(Rklass, Klass::prototype_header_offset()));
    __ movptr(mark, Rtmp);
  } else {
    __ movptr(mark, checked_cast<int32_t>(markWord::prototype().value()));
    __ store_klass(Robject, Rklass, Rtmp);
  }
  if (kind == Kind::Array) {
    __ movl(Address(Robject, arrayOopDesc::length_offset_in_bytes()), Rlength);
  }
}

address NumaGenRefillStub::generate(Kind kind, address slow_path) {
  assert_different_registers(Rklass, Rlength, Robject, Rbytes, Rend, Rmutator, Rgap, Rtmp);
  assert(ThreadLocalAllocBuffer::alignment_reserve_in_bytes() <= BlockBytes, "an object might not fit its gap");
  ResourceMark rm;
  const char* const name = kind == Kind::Instance ? "NumaGen refill for an instance" : "NumaGen refill for an array";
  CodeBuffer code(name, CodeBytes, RelocationBytes);
  if (code.blob() == nullptr) {
    return slow_path;
  }
  MacroAssembler masm(&code);
  NumaGenRefillStub stub(&masm);
  if (kind == Kind::Instance) {
    stub.load_instance_size();
  } else {
    stub.load_array_size();
  }
  stub.take_gap();
  stub.move_tlab();
  stub.initialize_object(kind);
  masm.ret(0);
  masm.bind(stub._give_up);
  masm.jump(RuntimeAddress(slow_path));
  masm.flush();

  // It builds no frame, so a profiler must not try to walk through it.
  const RuntimeStub* const blob = RuntimeStub::new_runtime_stub(
      name, &code, CodeOffsets::frame_never_safe, 0 /* frame_size */, nullptr /* oop_maps */,
      false /* caller_must_gc_arguments */, false /* alloc_fail_is_fatal */);
  return blob == nullptr ? slow_path : blob->entry_point();
}
