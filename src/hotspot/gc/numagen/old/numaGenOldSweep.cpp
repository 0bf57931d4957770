// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/base/numaGenLock.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/memory/numaGenBirths.hpp"
#include "gc/numagen/memory/numaGenChunkClaimer.hpp"
#include "gc/numagen/memory/numaGenReleaseBatch.hpp"
#include "gc/numagen/old/numaGenOldSweep.hpp"
#include "gc/numagen/tracing/numaGenTeam.hpp"
#include "gc/shared/collectedHeap.hpp"
#include "runtime/os.hpp"

static const size_t OldChunksPerClaim = 64;

static size_t next_old(size_t from, size_t limit) {
  return NumaGenChunks::next_of_kind(NumaGenChunkKind::Old, from, limit);
}

// Afterwards every entrant is alive, so chunks that no live object ties together can go their own ways.
void NumaGenOldSweep::untie_from_dead_entrant(size_t index) {
  HeapWord* const bottom = NumaGenChunks::bottom_of(index);
  HeapWord* const entrant = NumaGenChunks::at(index)->entrant();
  if (entrant == nullptr || NumaGenOldMarks::is_marked(entrant)) {
    return;
  }
  HeapWord* const first_live = NumaGenTables::marks().next_set(bottom, bottom + NumaGenCardWords);
  if (pointer_delta(first_live, bottom) >= CollectedHeap::min_fill_size()) {
    NumaGenChunks::untie(index, nullptr);
    return;
  }
  // No filler fits in the one word that the entrant has here. So the shortest one that can cross stays alive.
  HeapWord* const filler = pointer_delta(bottom - 1, entrant) >= CollectedHeap::min_fill_size() ? bottom - 1 : entrant;
  const size_t words = pointer_delta(first_live, filler);
  CollectedHeap::fill_with_object(filler, words);
  NumaGenTables::marks().try_set(filler, 1);
  NumaGenOldMarks::add_live(index - 1, words);
  NumaGenChunks::untie(index, filler);
}

void NumaGenOldSweep::sweep_large(size_t index, NumaGenReleaseBatch* dead, NumaGenCollectionSet::Runs* runs,
                                  NumaGenCensus* census) {
  const NumaGenChunk* const chunk = NumaGenChunks::at(index);
  if (!NumaGenOldMarks::is_marked(chunk->bottom())) {
    dead->add(index, chunk->span());
    return;
  }
  census->old += chunk->used().byte_size();
  census->old_chunks += chunk->range().byte_size();
  // The scrubber clears its mark, and remembers its references.
  for (size_t i = 0; i < (chunk->scanned_words() == 0 ? 1 : chunk->span()); i++) {
    NumaGenOldMarks::set_unscrubbed(index + i);
  }
  if (chunk->is_leaving()) {
    runs->append({index, chunk->span(), chunk->used().byte_size(), true});
  }
}

NumaGenCollectionSet::Run NumaGenOldSweep::run_from(size_t first) {
  size_t live_words = 0;
  size_t used_words = 0;
  size_t objects = 0;
  bool is_leaving = false;
  size_t end = first;
  do {
    live_words += NumaGenOldMarks::live_words(end);
    objects += NumaGenOldMarks::live_objects(end);
    used_words += NumaGenChunks::at(end)->used().word_size();
    is_leaving = is_leaving || NumaGenChunks::at(end)->is_leaving();
    end++;
  } while (end < NumaGenChunks::count() && NumaGenChunks::kind_at(end) == NumaGenChunkKind::Old &&
           NumaGenChunks::at(end)->entrant() != nullptr);
  return {first, end - first, MIN2(live_words, used_words) * HeapWordSize, is_leaving, objects};
}

void NumaGenOldSweep::sweep(size_t index, NumaGenReleaseBatch* dead, NumaGenCollectionSet::Runs* runs,
                            NumaGenCensus* census) const {
  const NumaGenChunk* const chunk = NumaGenChunks::at(index);
  if (chunk->is_large()) {
    sweep_large(index, dead, runs, census);
    return;
  }
  // Whoever has the first chunk of a run takes all of it.
  if (chunk->entrant() != nullptr) {
    return;
  }
  const NumaGenCollectionSet::Run run = run_from(index);
  if (run.live == 0) {
    assert(run.count == 1 && NumaGenTables::marks().next_set(chunk->bottom(), chunk->end()) == chunk->end(),
           "a marked object has not been counted");
    dead->add(index, 1);
    return;
  }
  census->old += run.live;
  census->old_chunks += run.bytes();
  run.chunks_do(NumaGenOldMarks::set_unscrubbed);
  // Stress that evacuated all would leave no free ranges to be born in.
  const bool is_spared = _lists_dense_runs && NumaGenStressBirthplaces && os::random() % 2 == 0;
  if (!is_spared && (_lists_dense_runs || NumaGenCollectionSet::is_candidate(run))) {
    runs->append(run);
  }
}

void NumaGenOldSweep::run(NumaGenTeam* workers) {
  NumaGenChunkClaimer tied(OldChunksPerClaim);
  workers->run("NumaGen Untie",
               [&](uint worker_id) { tied.claim_all(NumaGenNuma::current_node(), next_old, untie_from_dead_entrant); });

  NumaGenChunkClaimer untied(OldChunksPerClaim);
  workers->run("NumaGen Sweep Old", [&](uint worker_id) {
    NumaGenReleaseBatch dead(true /* may_be_old */);
    NumaGenCollectionSet::Runs runs;
    NumaGenCensus census;
    NumaGenBytesByAge live;
    untied.claim_all(NumaGenNuma::current_node(), next_old, [&](size_t index) {
      if (!NumaGenChunks::at(index)->is_large() && NumaGenBirths::is_born_by(index, _marking_start)) {
        live.add(NumaGenBirths::age_of(index, _marking_start), NumaGenOldMarks::live_words(index) * HeapWordSize);
      }
      sweep(index, &dead, &runs, &census);
    });
    _census.add(census);
    NumaGenLocker locker(&_lock);
    _runs.appendAll(&runs);
    _live.add(live);
  });
}
