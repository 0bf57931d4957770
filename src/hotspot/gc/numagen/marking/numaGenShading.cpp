// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/base/numaGenThreadData.hpp"
#include "gc/numagen/marking/numaGenCycle.hpp"
#include "gc/numagen/marking/numaGenGreyObjects.hpp"
#include "gc/numagen/marking/numaGenOldMarks.hpp"
#include "gc/numagen/marking/numaGenShading.hpp"
#include "gc/numagen/numa/numaGenNuma.hpp"

// A thread takes its node's lock once for so many objects. A remark finds half as many with each thread.
static const int ShadedPerHandOver = 256;

NumaGenGreyObjects* NumaGenShading::_grey = nullptr;

// What a thread stores probably lies on its own node.
static void hand_over(NumaGenGreyObjects* grey, NumaGenGreyObjects::Entries* shaded) {
  grey->give(NumaGenNuma::current_node(), shaded, shaded->length());
}

void NumaGenShading::shade(oop value, Thread* thread) {
  assert(NumaGenCycle::is_in(NumaGenPhase::Marking), "only a pause ends that");
  NumaGenGreyObjects::Entries& shaded = NumaGenThreadData::of(thread)->old_stores().shaded;
  if (NumaGenOldMarks::try_mark(value)) {
    shaded.append(cast_from_oop<NumaGenGreyObjects::Entry>(value));
  }
  if (shaded.length() == ShadedPerHandOver) {
    hand_over(_grey, &shaded);
  }
}

void NumaGenShading::flush(Thread* thread) {
  NumaGenThreadData* const data = NumaGenThreadData::of(thread);
  if (data->has_old_stores()) {
    hand_over(_grey, &data->old_stores().shaded);
  }
}
