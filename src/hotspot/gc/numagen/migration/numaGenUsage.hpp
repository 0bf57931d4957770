// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_MIGRATION_NUMAGENUSAGE_HPP
#define SHARE_GC_NUMAGEN_MIGRATION_NUMAGENUSAGE_HPP

#include "gc/numagen/numa/numaGenNuma.hpp"
#include "memory/allocation.hpp"
#include "utilities/count_trailing_zeros.hpp"
#include "utilities/growableArray.hpp"

// Which nodes have lately been seen using each unit of the heap. A unit is a chunk of small objects or one large
// object, and is named by its first chunk. It sees only numbers.
//
// Each node has two counts for a unit. Its uses are halved now and then, so they give its share. Its lead is Page's
// cumulative sum: it gains one when the node is seen, and loses two when the unit's home is, but stays above zero.
// A lead thus climbs only while the node uses the unit more than twice as often as the home, whatever went before.
class NumaGenUsage {
public:
  using NodeSet = uint64_t;
  static const uint MaxNodes = NumaGenNuma::MaxMigratingNodes;
  static NodeSet only(uint node) { return NodeSet(1) << node; }

  struct Place {
    NodeSet nodes; // Only a divisible unit can lie on several.
    uint chunks;
    bool is_divisible;      // The kernel can move its pages one by one.
    bool has_moved = false; // Those pages are not where the homes of their granules are.

    uint home() const { return count_trailing_zeros(nodes); }
    size_t bytes() const;
  };

private:
  struct Unit {
    Place place;
    uint64_t last_sample;
    uint8_t periods; // In which it has been seen, up to the number that counts as lasting.
    bool is_listed;
  };

  const size_t _chunk_count;
  const uint _node_count;
  Unit* const _units;
  uint8_t* const _counts;
  GrowableArrayCHeap<uint, mtGC> _listed;
  uint64_t _samples = 0;
  uint64_t _period_start = 0;

  uint8_t* uses_of(size_t index) const { return &_counts[index * 2 * _node_count]; }
  uint8_t* leads_of(size_t index) const { return uses_of(index) + _node_count; }
  void increment(uint8_t* counts, uint node, uint limit) const;
  bool is_idle(const Unit& unit) const;

public:
  NumaGenUsage(size_t chunk_count, uint node_count);
  ~NumaGenUsage();
  NONCOPYABLE(NumaGenUsage);

  uint node_count() const { return _node_count; }
  uint64_t samples() const { return _samples; }

  // Starts the unit's record afresh.
  void begin(size_t index, const Place& place);
  void record(size_t index, uint node);

  // For a divisible unit. Any other is a new unit when it has moved.
  void record_move(size_t index, NodeSet to) { _units[index].place = {to, place(index).chunks, true, true}; }

  // Forgets the units that have long been idle, and those for which is_current(size_t index) is false.
  template <typename Function>
  void end_period(Function is_current) {
    int kept = 0;
    for (const uint index : _listed) {
      _units[index].is_listed = is_current(index) && !is_idle(_units[index]);
      if (_units[index].is_listed) {
        _listed.at(kept++) = index;
      }
    }
    _listed.trunc_to(kept);
    _period_start = _samples;
  }

  // Data that has just moved has no record. Until the rest has been seen anew, their loads cannot be compared.
  void forget_uses();

  bool is_known(size_t index) const { return _units[index].is_listed; }
  const Place& place(size_t index) const { return _units[index].place; }
  uint uses(size_t index, uint node) const { return uses_of(index)[node]; }
  uint lead(size_t index, uint node) const { return leads_of(index)[node]; }

  // Data that is read once, as a queue's is, gains nothing by moving.
  bool is_in_lasting_use(size_t index) const;

  // Calls function(size_t index) for each known unit.
  template <typename Function>
  void for_each(Function function) const {
    for (const uint index : _listed) {
      function(index);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_MIGRATION_NUMAGENUSAGE_HPP
