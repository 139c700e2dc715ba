/* Properties of Unicode characters, from libunistring, which is loaded when text first goes beyond ASCII. */
#pragma once

#include "ext/mbstring/encoding.h"

/* The values of the constants MB_CASE_*. */
typedef enum CaseMode { CASE_UPPER, CASE_LOWER, CASE_TITLE, CASE_FOLD, CASE_SIMPLE = 4 } CaseMode;

enum { MAX_CASE_EXPANSION = 3 };

/* Returns the number of characters that it becomes: one, with CASE_SIMPLE. */
size_t unicode_map_case(uint32_t code, CaseMode mode, uint32_t result[static MAX_CASE_EXPANSION]);
bool unicode_is_cased(uint32_t code);
bool unicode_is_case_ignorable(uint32_t code);
/* Two columns for East Asian wide characters, otherwise one. */
size_t unicode_width(uint32_t code);

/* For decoded text; takes it. */
String *text_convert_case(String *text, CaseMode mode, const Encoding *encoding);
