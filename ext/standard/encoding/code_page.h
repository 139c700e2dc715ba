/* Encodings of one byte per character that extend ASCII, as the C library's iconv defines them. */
#pragma once

#include "ext/standard/encoding/utf8.h"

typedef struct CodePage {
    uint32_t codes[128]; /* of the bytes from 0x80 on; BAD_CHARACTER where there is none */
} CodePage;

/* Made once per process; `iconv_name` must live as long. Thread-safe. */
const CodePage *code_page_named(const char *iconv_name) __attribute__((returns_nonnull));

static inline uint32_t code_page_decode(const CodePage *page, char byte)
{
    return (unsigned char)byte < 0x80 ? (unsigned char)byte : page->codes[byte & 0x7F];
}

/* The byte, or -1. */
int code_page_encode(const CodePage *page, uint32_t code);
