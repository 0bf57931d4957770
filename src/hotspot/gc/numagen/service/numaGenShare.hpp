// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_SERVICE_NUMAGENSHARE_HPP
#define SHARE_GC_NUMAGEN_SERVICE_NUMAGENSHARE_HPP

#include "utilities/globalDefinitions.hpp"
#include "utilities/ostream.hpp"

// A share between zero and one, which is unknown if the whole is nothing.
class NumaGenShare {
  const uint64_t _part;
  const uint64_t _whole;

public:
  NumaGenShare(uint64_t part, uint64_t whole) : _part(part), _whole(whole) {}

  void print_column_on(outputStream* st) const {
    if (_whole == 0) {
      st->print(" %8s", "-");
    } else {
      st->print(" %7.1f%%", percent_of(_part, _whole));
    }
  }

  // In integers, since %f would follow the program's locale.
  void print_json_on(outputStream* st, const char* key) const {
    if (_whole == 0) {
      st->print(", \"%s\": null", key);
    } else {
      const int millionths = static_cast<int>(percent_of(_part, _whole) * 10000);
      st->print(", \"%s\": %d.%06d", key, millionths / 1000000, millionths % 1000000);
    }
  }
};

#endif // SHARE_GC_NUMAGEN_SERVICE_NUMAGENSHARE_HPP
