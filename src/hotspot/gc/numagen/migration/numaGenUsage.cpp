// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenLayout.hpp"
#include "gc/numagen/migration/numaGenUsage.hpp"
#include "memory/allocation.inline.hpp"

// A short memory follows a change soon. A divisible unit is seen often, and is judged alone, so it needs a longer one.
static const uint MaxUses = 32;
static const uint MaxUsesOfDivisible = max_jubyte;
static const uint MaxLead = 64;

static const uint LeadLostToHome = 2;
static const uint LastingPeriods = 3;

// A unit is forgotten when the others have been seen so often on average since it last was.
static const uint64_t IdleSamplesPerUnit = 1024;

size_t NumaGenUsage::Place::bytes() const {
  return chunks * NumaGenChunkBytes;
}

// Only the pages of units that are seen become resident.
NumaGenUsage::NumaGenUsage(size_t chunk_count, uint node_count)
  : _chunk_count(chunk_count),
    _node_count(node_count),
    _units(MmapArrayAllocator<Unit>::allocate(chunk_count, mtGC)),
    _counts(MmapArrayAllocator<uint8_t>::allocate(chunk_count * 2 * node_count, mtGC)) {
  assert(node_count <= MaxNodes, "too many for a set");
}

NumaGenUsage::~NumaGenUsage() {
  MmapArrayAllocator<Unit>::free(_units, _chunk_count);
  MmapArrayAllocator<uint8_t>::free(_counts, _chunk_count * 2 * _node_count);
}

void NumaGenUsage::begin(size_t index, const Place& place) {
  if (!is_known(index)) {
    _listed.append(checked_cast<uint>(index));
  }
  _units[index] = {place, 0, 0, true};
  memset(uses_of(index), 0, size_t(2) * _node_count);
}

// Halving all counts together keeps their ratios.
void NumaGenUsage::increment(uint8_t* counts, uint node, uint limit) const {
  if (++counts[node] == limit) {
    for (uint other = 0; other < _node_count; other++) {
      counts[other] /= 2;
    }
  }
}

void NumaGenUsage::record(size_t index, uint node) {
  assert(is_known(index), "has no place");
  Unit& unit = _units[index];
  if (unit.last_sample <= _period_start && unit.periods < LastingPeriods) {
    unit.periods++;
  }
  unit.last_sample = ++_samples;

  increment(uses_of(index), node, unit.place.is_divisible ? MaxUsesOfDivisible : MaxUses);
  uint8_t* const leads = leads_of(index);
  if (node != unit.place.home()) {
    increment(leads, node, MaxLead);
    return;
  }
  for (uint other = 0; other < _node_count; other++) {
    leads[other] = checked_cast<uint8_t>(leads[other] - MIN2<uint>(leads[other], LeadLostToHome));
  }
}

// Nothing else records where a divisible unit's pages are.
bool NumaGenUsage::is_idle(const Unit& unit) const {
  return !unit.place.is_divisible &&
         _samples - unit.last_sample > IdleSamplesPerUnit * static_cast<uint64_t>(_listed.length());
}

void NumaGenUsage::forget_uses() {
  for_each([&](size_t index) {
    if (!place(index).is_divisible) {
      memset(uses_of(index), 0, _node_count);
    }
  });
}

bool NumaGenUsage::is_in_lasting_use(size_t index) const {
  return _units[index].periods == LastingPeriods;
}
