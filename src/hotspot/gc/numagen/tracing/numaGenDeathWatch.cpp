// SPDX-License-Identifier: GPL-2.0-only

#include "cds/cdsConfig.hpp"
#include "classfile/symbolTable.hpp"
#include "classfile/systemDictionary.hpp"
#include "classfile/vmClasses.hpp"
#include "classfile/vmSymbols.hpp"
#include "gc/numagen/tracing/numaGenDeathWatch.hpp"
#include "oops/instanceKlass.hpp"
#include "oops/oop.inline.hpp"
#include "runtime/atomic.hpp"
#include "runtime/fieldDescriptor.inline.hpp"
#include "runtime/safepoint.hpp"

int NumaGenDeathWatch::_any_registered_offset = 0;
NumaGenDeathWatch::Counter NumaGenDeathWatch::_cleanables[CleanableCounters] = {};
volatile int64_t NumaGenDeathWatch::_fewest_cleanables = 0;
Symbol* NumaGenDeathWatch::_queue_class_name = nullptr;
Symbol* NumaGenDeathWatch::_null_queue_name = nullptr;
volatile bool NumaGenDeathWatch::_has_new_handle = false;

static int static_field_offset(const InstanceKlass* holder, Symbol* name, Symbol* signature) {
  fieldDescriptor field;
  const bool is_found = holder->find_local_field(name, signature, &field);
  guarantee(is_found && field.is_static(), "java.base does not match this VM: a field of java.lang.ref is missing");
  return field.offset();
}

void NumaGenDeathWatch::initialize() {
  _any_registered_offset = static_field_offset(
      vmClasses::Reference_klass(), SymbolTable::new_permanent_symbol("anyRegistered"), vmSymbols::bool_signature());
  const int counts_offset = static_field_offset(
      vmClasses::Reference_klass(), SymbolTable::new_permanent_symbol("CLEANABLE_COUNTS"), vmSymbols::long_signature());
  // An archive would take the address along to other processes.
  if (!CDSConfig::is_dumping_heap()) {
    vmClasses::Reference_klass()->java_mirror()->long_field_put(counts_offset, p2i(_cleanables));
  }
  _queue_class_name = SymbolTable::new_permanent_symbol("java/lang/ref/ReferenceQueue");
  _null_queue_name = SymbolTable::new_permanent_symbol("NULL_QUEUE");
}

// The test keeps the cache line shared.
void NumaGenDeathWatch::note_weak_handle() {
  if (!Atomic::load(&_has_new_handle)) {
    Atomic::store(&_has_new_handle, true);
  }
}

// One thread may close what another has opened, so only the sum has a meaning.
int64_t NumaGenDeathWatch::open_cleanables() {
  int64_t sum = 0;
  for (const Counter& counter : _cleanables) {
    sum += Atomic::load(&counter.value);
  }
  return sum;
}

// Closing older ones must not hide those that are opened afterwards. A race only moves one pause.
bool NumaGenDeathWatch::has_new_cleanables() {
  const int64_t open = open_cleanables();
  const int64_t fewest = Atomic::load(&_fewest_cleanables);
  if (open < fewest) {
    Atomic::store(&_fewest_cleanables, open);
  }
  return open > fewest;
}

bool NumaGenDeathWatch::has_new_watchers() {
  const oop statics = vmClasses::Reference_klass()->java_mirror();
  return Atomic::load(&_has_new_handle) || statics->bool_field_acquire(_any_registered_offset) != 0 ||
         has_new_cleanables();
}

void NumaGenDeathWatch::reset() {
  assert(SafepointSynchronize::is_at_safepoint(), "a new watcher could be lost");
  _has_new_handle = false;
  const oop statics = vmClasses::Reference_klass()->java_mirror();
  statics->bool_field_put(_any_registered_offset, JNI_FALSE);
  _fewest_cleanables = open_cleanables();
}

oop NumaGenDeathWatch::null_queue() {
  const InstanceKlass* const queues =
      SystemDictionary::find_instance_klass(Thread::current(), _queue_class_name, Handle());
  return queues == nullptr ? oop(nullptr)
                           : queues->java_mirror()->obj_field(
                                 static_field_offset(queues, _null_queue_name, vmSymbols::referencequeue_signature()));
}
