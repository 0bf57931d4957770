// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/local/numaGenMutator.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/numagen/service/numaGenSnapshot.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/javaThread.inline.hpp"
#include "runtime/vmOperation.hpp"
#include "runtime/vmThread.hpp"
#include "utilities/resourceHash.hpp"

void NumaGenSnapshot::Memory::add(MemRegion range) {
  bytes += range.byte_size();
  if (ranges.is_nonempty() && ranges.last().end() == range.start()) {
    ranges.at(ranges.length() - 1).set_end(range.end());
  } else {
    ranges.append(range);
  }
}

class NumaGenSnapshot::Operation : public VM_Operation {
  NumaGenSnapshot* const _snapshot;

public:
  explicit Operation(NumaGenSnapshot* snapshot) : _snapshot(snapshot) {}

  VMOp_Type type() const override { return VMOp_NumaGenInspect; }

  void doit() override {
    _snapshot->take_threads();
    _snapshot->take_chunks();
  }
};

NumaGenSnapshot::NumaGenSnapshot()
  : _nodes(new Node[NumaGenNuma::node_count()]), _mutators(new Mutator[_threads.length()]) {
  Operation operation(this);
  VMThread::execute(&operation);
}

NumaGenSnapshot::~NumaGenSnapshot() {
  delete[] _nodes;
  delete[] _mutators;
}

void NumaGenSnapshot::take_threads() {
  for (uint i = 0; i < _threads.length(); i++) {
    JavaThread* const thread = _threads.thread_at(i);
    if (thread->is_exiting() || thread->threadObj() == nullptr || thread->is_hidden_from_external_view()) {
      continue;
    }
    Mutator& result = _mutators[i];
    result.thread = thread;
    const NumaGenMutator* const mutator = NumaGenThreadData::of(thread)->mutator();
    if (mutator == nullptr) {
      continue;
    }
    result.node_id = NumaGenNuma::topology().id_of(mutator->last_node());
    result.is_local = mutator->is_local();
    result.opt_out_reason = mutator->policy().opt_out_reason();
    result.counters = mutator->current_counters();
    if (mutator->is_local()) {
      result.local_heap_bytes = mutator->policy().heap_bytes();
    } else if (thread->tlab().end() != nullptr) {
      result.add(MemRegion(thread->tlab().start(), thread->tlab().top()));
    }
  }
}

void NumaGenSnapshot::take_chunks() {
  const NumaGenChunkPools* const pools = NumaGenChunks::pools();
  for (size_t index = 0; index < pools->limit(); index++) {
    if (pools->home(index) != NumaGenChunkPools::NoNode) {
      Node& node = _nodes[pools->home(index)];
      node.add(MemRegion(NumaGenChunks::bottom_of(index), NumaGenChunkWords));
      node.used_bytes += NumaGenChunks::kind_at(index) == NumaGenChunkKind::Free ? 0 : NumaGenChunkBytes;
    }
  }

  ResourceMark rm;
  ResourceHashtable<const JavaThread*, Mutator*> owners;
  for (uint i = 0; i < _threads.length(); i++) {
    owners.put(_threads.thread_at(i), &_mutators[i]);
  }
  NumaGenChunks::for_each([&](const NumaGenChunk* chunk) {
    Mutator** const owner = owners.get(chunk->owner());
    if (owner != nullptr) {
      (*owner)->add(chunk->range());
    }
  });
}
