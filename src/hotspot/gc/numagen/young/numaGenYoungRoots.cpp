// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/classLoaderData.hpp"
#include "code/nmethod.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/remset/numaGenRememberedSets.hpp"
#include "gc/numagen/young/numaGenYoungRoots.hpp"

bool numagen_may_move(oop obj) {
  return !NumaGenChunks::is_old(obj) || (NumaGenRememberedSets::has_roots() && NumaGenRememberedSets::is_in_group(obj));
}

void NumaGenYoungClassLoaderClosure::do_oop(oop* p) {
  _update->do_oop(p);
  _may_move = _may_move || (*p != nullptr && numagen_may_move(*p));
}

void NumaGenYoungClassLoaderClosure::do_cld(ClassLoaderData* cld) {
  _count++;
  _may_move = false;
  cld->oops_do(this, ClassLoaderData::_claim_none, true /* clear_modified_oops */);
  if (_may_move) {
    cld->record_modified_oops();
  }
  // A marker may have passed the loader before its handles changed, or before it had any.
  if (_shade != nullptr) {
    cld->try_claim(ClassLoaderData::_claim_strong);
    cld->oops_do(_shade, ClassLoaderData::_claim_none);
  }
}

void NumaGenYoungCodeClosure::do_oop(oop* p) {
  const oop before = *p;
  _update->do_oop(p);
  _has_changed = _has_changed || *p != before;
}

// Code that waits for a later group is only read.
void NumaGenYoungCodeClosure::do_nmethod(nmethod* nm) {
  _count++;
  _has_changed = false;
  nm->oops_do(this);
  if (_has_changed) {
    nm->fix_oop_relocations();
  }
}
