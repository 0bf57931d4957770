// SPDX-License-Identifier: GPL-2.0-only

#include <stdint.h>
#include <unistd.h>

// Returns the address that it was given. The sleep leaves other threads time to collect.
uintptr_t sleep_then_increment(int32_t* elements, int32_t length, int32_t microseconds) {
  if (microseconds > 0) {
    usleep(microseconds);
  }
  for (int32_t i = 0; i < length; i++) {
    elements[i]++;
  }
  return (uintptr_t)elements;
}
