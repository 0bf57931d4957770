// SPDX-License-Identifier: GPL-2.0-only

#include "asm/macroAssembler.inline.hpp"
#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numaGenProbe_x86.hpp"

#define __ masm->

void NumaGenProbe::to_table_entry(MacroAssembler* masm, Register addr, ByteSize table) {
  __ shrptr(addr, NumaGenCardShift);
  __ addptr(addr, Address(r15_thread, table));
}

void NumaGenProbe::test_filter(MacroAssembler* masm, Address field, Register tmp) {
  __ lea(tmp, field);
  to_table_entry(masm, tmp, NumaGenThreadData::filter_offset());
  __ cmpb(Address(tmp, 0), 0);
}

void NumaGenProbe::test_private(MacroAssembler* masm, Register addr, Register tmp) {
  __ movptr(tmp, addr);
  __ shrptr(tmp, NumaGenCardShift);
  __ shlptr(tmp, LogBytesPerLong);
  __ addptr(tmp, Address(r15_thread, NumaGenThreadData::public_bits_offset()));
  __ movptr(tmp, Address(tmp, 0));
  __ shrptr(addr, LogHeapWordSize);
  __ btq(tmp, addr);
}

void NumaGenProbe::test_among_private(MacroAssembler* masm, Address field, Register tmp) {
  __ lea(tmp, field);
  __ shrptr(tmp, LogHeapWordSize + LogBitsPerByte);
  __ addptr(tmp, Address(r15_thread, NumaGenThreadData::public_bits_offset()));
  __ cmpb(Address(tmp, 0), -1);
}

void NumaGenProbe::test_card(MacroAssembler* masm, Address field, Register tmp) {
  __ lea(tmp, field);
  to_table_entry(masm, tmp, NumaGenThreadData::cards_offset());
  __ cmpb(Address(tmp, 0), NumaGenCardTable::Dirty);
}

void NumaGenProbe::test_global(MacroAssembler* masm, Register addr) {
  to_table_entry(masm, addr, NumaGenThreadData::public_cards_offset());
  __ cmpb(Address(addr, 0), NumaGenPublicMap::Global);
}

void NumaGenProbe::skip_if_public(MacroAssembler* masm, Register addr, Register tmp, Label& is_public) {
  test_private(masm, addr, tmp);
  __ jcc(Assembler::carryClear, is_public);
}

void NumaGenProbe::skip_if_private(MacroAssembler* masm, Register addr, Register tmp, Label& is_private) {
  test_private(masm, addr, tmp);
  __ jcc(Assembler::carrySet, is_private);
}

void NumaGenProbe::test_old(MacroAssembler* masm, Register addr) {
  __ shrptr(addr, NumaGenChunkShift);
  __ addptr(addr, Address(r15_thread, NumaGenThreadData::chunk_kinds_offset()));
  __ cmpb(Address(addr, 0), static_cast<int>(NumaGenChunkKind::Old));
}

void NumaGenProbe::skip_if_in_buffer(MacroAssembler* masm, Register addr, Label& is_in_buffer) {
  __ subq(addr, Address(r15_thread, NumaGenThreadData::buffer_start_offset()));
  __ cmpptr(addr, Address(r15_thread, NumaGenThreadData::buffer_bytes_offset()));
  __ jcc(Assembler::below, is_in_buffer);
}

void NumaGenProbe::compare_phase(MacroAssembler* masm, NumaGenPhase phase, Register tmp) {
  __ cmp8(ExternalAddress(NumaGenCycle::phase_address()), static_cast<int>(phase), tmp);
}
