// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/migration/numaGenBalance.hpp"
#include "utilities/population_count.hpp"

using NodeSet = NumaGenUsage::NodeSet;

// A node that uses a unit as often as its home does has such a lead by chance once in two thousand times.
static const uint ConvincingLead = 16;

static const uint TellingUses = 16;
static const uint TellingUsesOfDivisible = 64; // By one node.

// Shares of the most frequent user's uses. From the first a node counts as a user at all. At the others it gains
// and loses its part of a divisible unit, and they are so far apart that chance does not cross both.
static const double UserShare = 0.125;
static const double JoiningShare = 2.0 / 3;
static const double LeavingShare = 1.0 / 3;

// Of the home's uses, from which another node may take some of its shared units.
static const double AlikeShare = 0.75;

static bool is_several(NodeSet nodes) {
  return population_count(nodes) > 1;
}

NumaGenBalance::NumaGenBalance(const NumaGenUsage& usage)
  : _usage(usage), _node_count(usage.node_count()), _pairs(pair_index(_node_count, 0), pair_index(_node_count, 0), {}) {
  usage.for_each([&](size_t index) { survey(index); });
}

template <typename Predicate>
NodeSet NumaGenBalance::nodes_where(Predicate predicate) const {
  NodeSet nodes = 0;
  for (uint node = 0; node < _node_count; node++) {
    nodes |= predicate(node) ? NumaGenUsage::only(node) : 0;
  }
  return nodes;
}

uint NumaGenBalance::top_uses(size_t index) const {
  uint top = 0;
  for (uint node = 0; node < _node_count; node++) {
    top = MAX2(top, _usage.uses(index, node));
  }
  return top;
}

NodeSet NumaGenBalance::users(size_t index) const {
  const uint top = top_uses(index);
  return nodes_where([&](uint node) { return _usage.uses(index, node) > UserShare * top; });
}

bool NumaGenBalance::has_telling_uses(size_t index) const {
  uint total = 0;
  for (uint node = 0; node < _node_count; node++) {
    total += _usage.uses(index, node);
  }
  return total >= TellingUses;
}

// Two samples make a unit count towards its home's load. So the loads are complete by the time that any may move.
void NumaGenBalance::survey(size_t index) {
  const NumaGenUsage::Place& place = _usage.place(index);
  if (place.is_divisible) {
    return;
  }
  _used_bytes += _usage.is_in_lasting_use(index) ? place.bytes() : 0;
  const NodeSet nodes = users(index);
  if (!is_several(nodes)) {
    return;
  }
  _shared_bytes[place.home()] += place.bytes();
  for (NodeSet left = has_telling_uses(index) ? nodes : 0; left != 0; left &= left - 1) {
    const uint other = count_trailing_zeros(left);
    Pair& pair = _pairs.at(pair_index(place.home(), other));
    pair.home_uses += _usage.uses(index, place.home());
    pair.other_uses += _usage.uses(index, other);
  }
}

NodeSet NumaGenBalance::least_loaded(NodeSet candidates) const {
  NodeSet least = 0;
  size_t least_bytes = SIZE_MAX;
  for (NodeSet left = candidates; left != 0; left &= left - 1) {
    const uint node = count_trailing_zeros(left);
    if (_shared_bytes[node] < least_bytes) {
      least = NumaGenUsage::only(node);
      least_bytes = _shared_bytes[node];
    }
  }
  return least;
}

NodeSet NumaGenBalance::leaders(size_t index) const {
  uint best = 0;
  for (uint node = 0; node < _node_count; node++) {
    best = MAX2(best, _usage.lead(index, node));
  }
  return nodes_where(
      [&](uint node) { return best >= ConvincingLead && _usage.lead(index, node) >= JoiningShare * best; });
}

// The nodes that could take a shared unit off its home, and would then hold no more than the home.
NodeSet NumaGenBalance::relievers(size_t index) const {
  const NumaGenUsage::Place& place = _usage.place(index);
  const NodeSet nodes = users(index);
  if (!is_several(nodes) || !has_telling_uses(index)) {
    return 0;
  }
  return nodes & nodes_where([&](uint node) {
           const Pair& pair = _pairs.at(pair_index(place.home(), node));
           return static_cast<double>(pair.other_uses) >= AlikeShare * static_cast<double>(pair.home_uses) &&
                  _shared_bytes[node] + 2 * place.bytes() <= _shared_bytes[place.home()];
         });
}

NumaGenBalance::Move NumaGenBalance::judge_divisible(size_t index) const {
  const NodeSet from = _usage.place(index).nodes;
  const uint top = top_uses(index);
  const NodeSet to = nodes_where([&](uint node) {
    return _usage.uses(index, node) >= ((from & NumaGenUsage::only(node)) != 0 ? LeavingShare : JoiningShare) * top;
  });
  return {index, top < TellingUsesOfDivisible || to == from ? 0 : to, is_several(to) ? Reason::Spread : Reason::Follow};
}

NumaGenBalance::Move NumaGenBalance::judge(size_t index) const {
  if (!_usage.is_in_lasting_use(index)) {
    return {};
  }
  if (_usage.place(index).is_divisible) {
    return judge_divisible(index);
  }
  const NodeSet leading = leaders(index);
  if (leading != 0) {
    return {index, least_loaded(leading), is_several(leading) ? Reason::Spread : Reason::Follow};
  }
  return {index, least_loaded(relievers(index)), Reason::Spread};
}

void NumaGenBalance::assume(const Move& move) {
  const NumaGenUsage::Place& place = _usage.place(move.index);
  if (!place.is_divisible && is_several(users(move.index))) {
    _shared_bytes[place.home()] -= place.bytes();
    _shared_bytes[count_trailing_zeros(move.to)] += place.bytes();
  }
}
