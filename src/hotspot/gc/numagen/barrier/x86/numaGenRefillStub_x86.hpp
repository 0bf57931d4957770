// SPDX-License-Identifier: GPL-2.0-only

#ifndef CPU_X86_GC_NUMAGEN_NUMAGENREFILLSTUB_X86_HPP
#define CPU_X86_GC_NUMAGEN_NUMAGENREFILLSTUB_X86_HPP

#include "asm/macroAssembler.hpp"

// What C2's code calls when a small object does not fit the TLAB. Between published objects
// that happens every kilobyte or so, which is too often to pay for a call into the VM.
//
// The stub moves the TLAB to the next gap of its chunk, and allocates there. The new
// object is private, as one from the TLAB would be. In every other case the stub
// changes nothing, and jumps to C2's own slow path.
class NumaGenRefillStub : public StackObj {
public:
  enum class Kind { Instance, Array };

private:
  MacroAssembler* const _masm;
  Label _give_up;

  explicit NumaGenRefillStub(MacroAssembler* masm) : _masm(masm) {}

  void load_instance_size();
  void load_array_size();
  void take_gap();
  void move_tlab();
  void initialize_object(Kind kind);

public:
  // Returns the entry, which takes the same arguments as the slow path. That is the slow path if there is no room.
  static address generate(Kind kind, address slow_path);
};

#endif // CPU_X86_GC_NUMAGEN_NUMAGENREFILLSTUB_X86_HPP
