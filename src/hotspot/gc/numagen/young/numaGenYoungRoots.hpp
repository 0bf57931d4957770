// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_YOUNG_NUMAGENYOUNGROOTS_HPP
#define SHARE_GC_NUMAGEN_YOUNG_NUMAGENYOUNGROOTS_HPP

#include "memory/iterator.hpp"

// A young pause visits only the class loaders that are flagged as modified, and the code that ScavengableNMethods
// lists. These closures update them. They stay there for as long as a young pause may move what they refer to.
bool numagen_may_move(oop obj);

class NumaGenYoungClassLoaderClosure : public CLDClosure, public OopClosure {
  OopClosure* const _update;
  OopClosure* const _shade; // Null unless old data is being marked.
  bool _may_move = false;
  size_t _count = 0;

  void do_oop(oop* p) override;
  void do_oop(narrowOop* p) override { ShouldNotReachHere(); }

public:
  NumaGenYoungClassLoaderClosure(OopClosure* update, OopClosure* shade) : _update(update), _shade(shade) {}

  void do_cld(ClassLoaderData* cld) override;
  size_t count() const { return _count; }
};

class NumaGenYoungCodeClosure : public NMethodToOopClosure, public OopClosure {
  OopClosure* const _update;
  bool _has_changed = false;
  size_t _count = 0;

  void do_oop(oop* p) override;
  void do_oop(narrowOop* p) override { ShouldNotReachHere(); }

public:
  explicit NumaGenYoungCodeClosure(OopClosure* update) : NMethodToOopClosure(update, FixRelocations), _update(update) {}

  void do_nmethod(nmethod* nm) override;
  size_t count() const { return _count; }
};

#endif // SHARE_GC_NUMAGEN_YOUNG_NUMAGENYOUNGROOTS_HPP
