// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_BASE_NUMAGENCLASSLOADERS_INLINE_HPP
#define SHARE_GC_NUMAGEN_BASE_NUMAGENCLASSLOADERS_INLINE_HPP

#include "classfile/classLoaderData.inline.hpp"
#include "classfile/classLoaderDataGraph.hpp"
#include "memory/iterator.hpp"

// Calls function(ClassLoaderData*) for each class loader, dead or alive.
template <typename Function>
void numagen_class_loaders_do(Function function) {
  class Adapter : public CLDClosure {
    const Function _function;

  public:
    explicit Adapter(Function function) : _function(function) {}
    void do_cld(ClassLoaderData* cld) override { _function(cld); }
  } adapter(function);
  ClassLoaderDataGraph::cld_do(&adapter);
}

#endif // SHARE_GC_NUMAGEN_BASE_NUMAGENCLASSLOADERS_INLINE_HPP
