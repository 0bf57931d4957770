// SPDX-License-Identifier: GPL-2.0-only

#include "gc/numagen/marking/numaGenCycle.hpp"

volatile NumaGenPhase NumaGenCycle::_phase = NumaGenPhase::Idle;
volatile uint NumaGenCycle::_markings = 0;
