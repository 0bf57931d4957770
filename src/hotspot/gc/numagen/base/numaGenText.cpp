// SPDX-License-Identifier: GPL-2.0-only

#include "classfile/javaClasses.inline.hpp"
#include "gc/numagen/base/numaGenText.hpp"
#include "oops/method.hpp"
#include "utilities/ostream.hpp"
#include "utilities/utf8.hpp"

void NumaGenText::print_on_one_line(outputStream* st, const char* text) {
  for (const char* next = text; *next != '\0'; next++) {
    st->put(iscntrl(static_cast<unsigned char>(*next)) != 0 ? '?' : *next);
  }
}

void NumaGenText::print_call(outputStream* st, const Method* method, int bci) {
  print_name(st, method);
  print_line_number(st, method, bci);
}

void NumaGenText::print_name(outputStream* st, const Method* method) {
  print_on_one_line(st, method->method_holder()->external_name());
  st->put('.');
  print_on_one_line(st, method->name()->as_C_string());
}

void NumaGenText::print_line_number(outputStream* st, const Method* method, int bci) {
  const int line = method->line_number_from_bci(bci);
  if (line >= 0) {
    st->print(":%d", line);
  }
}

static void print_chars_as_json(outputStream* st, const jchar* chars, int length) {
  st->put('"');
  for (int i = 0; chars != nullptr && i < length; i++) {
    const bool is_plain = chars[i] >= ' ' && chars[i] <= '~' && chars[i] != '"' && chars[i] != '\\';
    st->print(is_plain ? "%c" : "\\u%04x", chars[i]);
  }
  st->put('"');
}

void NumaGenText::print_as_json(outputStream* st, oop string) {
  int length = 0;
  const jchar* const chars = java_lang_String::as_unicode_string_or_null(string, length);
  print_chars_as_json(st, chars, length);
}

void NumaGenText::print_as_json(outputStream* st, const char* text) {
  const int length = UTF8::unicode_length(text);
  jchar* const chars = NEW_RESOURCE_ARRAY(jchar, length);
  UTF8::convert_to_unicode(text, chars, length);
  print_chars_as_json(st, chars, length);
}
