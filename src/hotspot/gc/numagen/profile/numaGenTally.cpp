// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/javaClasses.hpp"
#include "gc/numagen/profile/numaGenTally.hpp"
#include "memory/resourceArea.hpp"
#include "runtime/os.hpp"

unsigned NumaGenTally::hash(const char* const& text) {
  return java_lang_String::hash_code(reinterpret_cast<const jbyte*>(text), checked_cast<int>(strlen(text)));
}

NumaGenTally::~NumaGenTally() {
  _entries.iterate_all([](const char* text, const Entry& entry) { os::free(const_cast<char*>(text)); });
}

void NumaGenTally::add(const char* text, size_t bytes) {
  Entry* const entry = _entries.get(text);
  if (entry != nullptr) {
    entry->bytes += bytes;
    entry->samples++;
    return;
  }
  const char* const copy = os::strdup_check_oom(text, mtGC);
  _entries.put_when_absent(copy, {copy, bytes, 1});
  _text_bytes += strlen(text);
}

GrowableArray<NumaGenTally::Entry> NumaGenTally::ranking() const {
  GrowableArray<Entry> ranking(_entries.number_of_entries());
  _entries.iterate_all([&](const char* text, const Entry& entry) {
    ranking.append({strcpy(NEW_RESOURCE_ARRAY(char, strlen(text) + 1), text), entry.bytes, entry.samples});
  });
  ranking.sort([](Entry* a, Entry* b) { return primitive_compare(b->bytes, a->bytes); });
  return ranking;
}
