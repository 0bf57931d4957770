// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/javaClasses.inline.hpp"
#include "gc/numagen/base/numaGenText.hpp"
#include "utilities/ostream.hpp"

void NumaGenText::print_on_one_line(outputStream* st, const char* text) {
  for (const char* next = text; *next != '\0'; next++) {
    st->put(iscntrl(static_cast<unsigned char>(*next)) != 0 ? '?' : *next);
  }
}

void NumaGenText::print_as_json(outputStream* st, oop string) {
  int length = 0;
  const jchar* const chars = java_lang_String::as_unicode_string_or_null(string, length);
  st->put('"');
  for (int i = 0; chars != nullptr && i < length; i++) {
    const bool is_plain = chars[i] >= ' ' && chars[i] <= '~' && chars[i] != '"' && chars[i] != '\\';
    st->print(is_plain ? "%c" : "\\u%04x", chars[i]);
  }
  st->put('"');
}
