// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/memory/numaGenPublicMap.hpp"

void NumaGenPublicMap::publish_cards(MemRegion range) {
  _bits.set_cards(range);
  _filter.fill(range.start(), range.end(), Global);
}

void NumaGenPublicMap::clear_cards(MemRegion range) {
  _bits.clear_cards(range);
  _filter.fill(range.start(), range.end(), NumaGenCardFlags::Clear);
}
