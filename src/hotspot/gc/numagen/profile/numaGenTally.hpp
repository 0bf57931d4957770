// SPDX-License-Identifier: GPL-2.0-only

#ifndef SHARE_GC_NUMAGEN_PROFILE_NUMAGENTALLY_HPP
#define SHARE_GC_NUMAGEN_PROFILE_NUMAGENTALLY_HPP

#include "memory/allocation.hpp"
#include "utilities/growableArray.hpp"
#include "utilities/resourceHash.hpp"

// Adds up samples by a text. Text outlives the classes and methods that it names.
class NumaGenTally : public CHeapObj<mtGC> {
public:
  struct Entry {
    const char* text;
    uint64_t bytes;
    uint64_t samples;
  };

private:
  static unsigned hash(const char* const& text);
  static bool equals(const char* const& a, const char* const& b) { return strcmp(a, b) == 0; }

  ResourceHashtable<const char*, Entry, 4099, AnyObj::C_HEAP, mtGC, hash, equals> _entries;
  size_t _text_bytes = 0;

public:
  NumaGenTally() = default;
  ~NumaGenTally();
  NONCOPYABLE(NumaGenTally);

  bool contains(const char* text) const { return _entries.contains(text); }
  size_t text_bytes() const { return _text_bytes; }

  void add(const char* text, size_t bytes);

  // A copy in the resource area, with the most bytes first.
  GrowableArray<Entry> ranking() const;
};

#endif // SHARE_GC_NUMAGEN_PROFILE_NUMAGENTALLY_HPP
