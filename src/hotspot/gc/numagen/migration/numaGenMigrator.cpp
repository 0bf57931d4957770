// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGen_globals.hpp"
#include "gc/numagen/memory/numaGenChunks.hpp"
#include "gc/numagen/memory/numaGenEden.hpp"
#include "gc/numagen/migration/numaGenMigrationTotals.hpp"
#include "gc/numagen/migration/numaGenMigrator.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"
#include "gc/shared/suspendibleThreadSet.hpp"
#include "logging/log.hpp"
#include "runtime/os.hpp"
#include "utilities/ostream.hpp"

using Totals = NumaGenMigrationTotals;

NumaGenMigrator::NumaGenMigrator(const NumaGenMigrationPolicy::Settings& settings)
  : _usage(NumaGenChunks::count(), NumaGenNuma::node_count()), _policy(settings), _mover(NumaGenChunks::page_bytes()) {}

static bool is_unit(size_t index) {
  return NumaGenChunks::kind_at(index) > NumaGenChunkKind::LargeTail;
}

// An old object that covers further chunks is seen only in its first, and takes them along.
NumaGenUsage::Place NumaGenMigrator::place_of(size_t index) const {
  const NumaGenChunk* const chunk = NumaGenChunks::at(index);
  size_t entered = 0;
  while (!chunk->is_large() && index + entered + 1 < NumaGenChunks::count() &&
         NumaGenChunks::index_of(NumaGenChunks::at(index + entered + 1)->entrant()) == index) {
    entered++;
  }
  const size_t chunks = MAX2(chunk->span(), entered);
  return {NumaGenUsage::only(chunk->node()), checked_cast<uint>(chunks),
          chunk->is_large() && chunks * NumaGenChunkBytes >= _mover.min_bytes() && NumaGenNuma::can_locate_pages()};
}

// Whether the record is of the data that the chunk holds now.
bool NumaGenMigrator::is_current(size_t index) const {
  const NumaGenChunk* const chunk = NumaGenChunks::at(index);
  return _usage.is_known(index) && is_unit(index) && chunk->is_sampled() &&
         (_usage.place(index).is_divisible || _usage.place(index).home() == chunk->node());
}

void NumaGenMigrator::let_go(size_t index) {
  if (_usage.is_known(index) && _usage.place(index).has_moved) {
    _mover.restore(index, _usage.place(index).chunks);
  }
}

void NumaGenMigrator::record(size_t index, uint node) {
  if (!is_unit(index)) {
    return;
  }
  if (!is_current(index)) {
    let_go(index);
    NumaGenChunks::at(index)->set_sampled();
    _usage.begin(index, place_of(index));
  }
  _usage.record(index, node);
  const NumaGenUsage::Place& place = _usage.place(index);
  Totals::add_use(place, node);
  // An array is seen only by its first chunk.
  if (!place.has_moved && place.home() == node) {
    _strays.note(index + static_cast<uint>(os::random()) % place.chunks);
  }
}

void NumaGenMigrator::move_pages(size_t bytes) {
  _strays.call_home(&_mover);
  _mover.work(bytes);
}

static void print_remote_use_on(outputStream* st) {
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    const Totals::Node totals = Totals::of(node);
    st->print("%s%.0f%% on node %d", node == 0 ? "" : ", ", percent_of(totals.remote_uses, totals.uses),
              NumaGenNuma::topology().id_of(node));
  }
}

void NumaGenMigrator::log_review(const NumaGenMigrationPolicy::Plan& plan) {
  stringStream remote_use;
  print_remote_use_on(&remote_use);
  if (plan.obstacle == nullptr) {
    log_info(gc, numa)("Migration starts: %zuK of %zuK in use is misplaced, and %zuK can move. Remote use is %s",
                       plan.misplaced / K, plan.used / K, plan.evacuated / K, remote_use.base());
  } else {
    log_debug(gc, numa)(
        "Migration waits, since %s: %zuK of %zuK in use is misplaced, and %zuK can move. Remote use is %s",
        plan.obstacle, plan.misplaced / K, plan.used / K, plan.evacuated / K, remote_use.base());
  }
  if (plan.refused != 0 && !_was_refused) {
    log_info(gc, numa)("Migration refused %zuK: the nodes that use it have no room", plan.refused / K);
  }
  _was_refused = plan.refused != 0;
}

void NumaGenMigrator::order_at_random() {
  for (size_t index = 0; index < NumaGenChunks::pools()->limit(); index++) {
    if (is_unit(index) && os::random() % 2 == 0) {
      const uint node = static_cast<uint>(os::random()) % NumaGenNuma::node_count();
      _orders.append({{index, NumaGenUsage::only(node), NumaGenBalance::Reason::Spread}, place_of(index)});
    }
  }
}

bool NumaGenMigrator::review(double seconds, size_t round_bytes) {
  _usage.end_period([&](size_t index) {
    const bool is_kept = is_current(index);
    if (!is_kept) {
      let_go(index);
    }
    return is_kept;
  });
  if (NumaGenStressMigration) {
    order_at_random();
    return true;
  }

  NumaGenMigrationPolicy::Limits limits = {round_bytes, {}};
  for (uint node = 0; node < NumaGenNuma::node_count(); node++) {
    limits.room[node] = NumaGenChunks::room_on(node, NumaGenEden::budget().limit() / NumaGenNuma::node_count());
  }
  NumaGenMigrationPolicy::Plan plan;
  _policy.review(_usage, seconds, limits, &plan);
  log_review(plan);
  Totals::end_period(plan.refused);

  for (const NumaGenMigrationPolicy::Move& move : plan.by_kernel) {
    const NumaGenUsage::Place& from = _usage.place(move.index);
    stringStream nodes;
    for (NumaGenUsage::NodeSet left = move.to; left != 0; left &= left - 1) {
      nodes.print(" %d", NumaGenNuma::topology().id_of(count_trailing_zeros(left)));
    }
    log_info(gc, numa)("Migration moves an array of %zuK to the nodes that use it:%s", from.bytes() / K, nodes.base());
    Totals::add_move(from, move);
    _mover.move(move.index, from.chunks, move.to);
    _usage.record_move(move.index, move.to);
  }
  for (const NumaGenMigrationPolicy::Move& move : plan.by_evacuation) {
    _orders.append({move, _usage.place(move.index)});
  }
  return !_orders.is_empty();
}

// A pause since the review may have put other data in a chunk's place.
void NumaGenMigrator::begin_round() {
  SuspendibleThreadSetJoiner keeps_pauses_out;
  int kept = 0;
  for (const Order& order : _orders) {
    const size_t index = order.move.index;
    if (is_unit(index) && (NumaGenChunks::at(index)->is_sampled() || NumaGenStressMigration)) {
      NumaGenChunks::at(index)->set_destination(count_trailing_zeros(order.move.to));
      _orders.at(kept++) = order;
    }
    keeps_pauses_out.yield();
  }
  _orders.trunc_to(kept);
}

// A full pause forgets all destinations, and moves nothing between nodes.
void NumaGenMigrator::end_round(double seconds, bool is_complete) {
  const Totals::All before = Totals::all();
  size_t stayed = 0;
  SuspendibleThreadSetJoiner keeps_pauses_out;
  for (const Order& order : _orders) {
    NumaGenChunk* const chunk = NumaGenChunks::at(order.move.index);
    if (is_complete && !(is_unit(order.move.index) && chunk->is_leaving())) {
      Totals::add_move(order.from, order.move);
    } else {
      chunk->set_destination(chunk->node());
      stayed += order.from.bytes();
    }
    keeps_pauses_out.yield();
  }
  log_info(gc, numa)("Migration moved " UINT64_FORMAT "K to its main user, and spread " UINT64_FORMAT
                     "K among several. %zuK stayed. %.3fms",
                     (Totals::all().followed_bytes - before.followed_bytes) / K,
                     (Totals::all().spread_bytes - before.spread_bytes) / K, stayed / K, seconds * MILLIUNITS);

  SuspendibleThreadSetLeaver lets_pauses_in;
  _orders.clear_and_deallocate();
  _usage.forget_uses();
  _policy.record_round(seconds);
}
