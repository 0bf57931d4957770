// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/migration/numaGenPageMover.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "utilities/align.hpp"
#include "utilities/population_count.hpp"

NumaGenPageMover::NumaGenPageMover(size_t page_bytes)
  : _page_bytes(page_bytes), _stripe_bytes(MAX2(NumaGenMinGranuleBytes, page_bytes)) {}

// A page that the array shares with a neighbour stays.
NumaGenPageMover::Job NumaGenPageMover::job_for(size_t index, size_t chunks, NodeSet to) const {
  char* const start = align_up(reinterpret_cast<char*>(NumaGenChunks::bottom_of(index)), _page_bytes);
  char* const end = align_down(reinterpret_cast<char*>(NumaGenChunks::bottom_of(index + chunks)), _page_bytes);
  return {index, start, start, end, to};
}

void NumaGenPageMover::move(size_t index, size_t chunks, NodeSet to) {
  const int outdated = _jobs.find_if([&](const Job& job) { return job.index == index && job.to != 0; });
  if (outdated >= 0) {
    _jobs.remove_at(outdated);
  }
  _jobs.append(job_for(index, chunks, to));
}

uint NumaGenPageMover::node_for(const Job& job) const {
  if (job.to == 0) {
    return NumaGenChunks::pools()->home(NumaGenChunks::index_of(job.next));
  }
  NodeSet nodes = job.to;
  for (size_t turn = reinterpret_cast<uintptr_t>(job.next) / _stripe_bytes % population_count(job.to); turn > 0;
       turn--) {
    nodes &= nodes - 1;
  }
  return count_trailing_zeros(nodes);
}

// Samples show who uses an array, but only the kernel's balancer sees who uses which part.
// Arrays of less than a granule are too many to be given a mapping each.
void NumaGenPageMover::finish(const Job& job) {
  const size_t bytes = pointer_delta(job.end, job.start, 1);
  if (population_count(job.to) > 1 && bytes >= NumaGenChunks::pools()->granule_chunks() * NumaGenChunkBytes) {
    NumaGenNuma::leave_to_balancer(job.start, bytes);
  }
}

void NumaGenPageMover::work(size_t bytes) {
  for (size_t done = 0; done <= bytes && !_jobs.is_empty(); done += _stripe_bytes) {
    Job& job = _jobs.at(0);
    char* const end = MIN2(align_up(job.next + 1, _stripe_bytes), job.end);
    const size_t length = pointer_delta(end, job.next, 1);
    const uint node = node_for(job);
    if (node != NumaGenChunkPools::NoNode) {
      if (job.to == 0) {
        NumaGenNuma::take_from_balancer(job.next, length, node);
      }
      NumaGenNuma::move_pages(job.next, length, _page_bytes, node);
    }
    job.next = end;
    if (end == job.end) {
      finish(job);
      _jobs.remove_at(0);
    }
  }
}
