// SPDX-License-Identifier: GPL-2.0-only

#ifndef CPU_X86_GC_NUMAGEN_NUMAGENPROBE_X86_HPP
#define CPU_X86_GC_NUMAGEN_NUMAGENPROBE_X86_HPP

#include "asm/macroAssembler.hpp"
#include "gc/numagen/base/numaGenPhase.hpp"
#include "memory/allStatic.hpp"

// The look-ups in the side tables of which the barrier's machine code is made, in every tier.
class NumaGenProbe : AllStatic {
public:
  // Turns an address into that of its entry in one of the thread's byte tables.
  static void to_table_entry(MacroAssembler* masm, Register addr, ByteSize table);

  // Sets the zero flag if the store needs no slow path.
  static void test_filter(MacroAssembler* masm, Address field, Register tmp);

  // Sets the carry flag if the word at addr is private. Destroys addr.
  static void test_private(MacroAssembler* masm, Register addr, Register tmp);

  // Sets the zero flag if the field and its neighbours are private. That clears most objects that share a card with
  // public ones, without a second register.
  static void test_among_private(MacroAssembler* masm, Address field, Register tmp);

  // Sets the zero flag if the field's card is dirty.
  static void test_card(MacroAssembler* masm, Address field, Register tmp);

  // Sets the zero flag if addr is in the global heap. That settles most stores without a bit test. Destroys addr.
  static void test_global(MacroAssembler* masm, Register addr);

  // Destroys addr.
  static void skip_if_public(MacroAssembler* masm, Register addr, Register tmp, Label& is_public);

  // Destroys addr.
  static void skip_if_private(MacroAssembler* masm, Register addr, Register tmp, Label& is_private);

  // Sets the zero flag if the object at addr is old. Destroys addr.
  static void test_old(MacroAssembler* masm, Register addr);

  // Jumps if addr is in the thread's buffer for pretenuring. Destroys addr.
  static void skip_if_in_buffer(MacroAssembler* masm, Register addr, Label& is_in_buffer);

  static void compare_phase(MacroAssembler* masm, NumaGenPhase phase, Register tmp);
};

#endif // CPU_X86_GC_NUMAGEN_NUMAGENPROBE_X86_HPP
