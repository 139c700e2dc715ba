/*
 * East Asian character sets. A character's bytes are one number, the first byte highest. The C library's
 * iconv maps them, but for the amendments in charsets.def; each answer is kept for the process.
 */
#pragma once

#include "ext/mbstring/encoding.h"

typedef enum __attribute__((packed)) RunUse { READ = 1, WRITE = 2, BOTH = 3 } RunUse;

/* Neighbours on both sides. With zero on one side, those on the other map to nothing. */
typedef struct Run {
    uint32_t bytes, code;
    uint16_t count;
    RunUse use;
} Run;

/* A character that is several in Unicode. */
typedef struct Cluster {
    uint32_t bytes;
    uint32_t codes[6]; /* up to a zero */
} Cluster;

struct CharacterSet {
    const Run *runs; /* these two end with zeroes */
    const Cluster *clusters;
    CharacterSet *parent; /* what it amends: this, or else the next */
    const char *iconv_name;
    _Atomic(struct CharsetMemo *) memo;
};

extern CharacterSet charset_euc_jp, charset_eucjp_win, charset_cp51932, charset_euc_jp_2004, charset_sjis,
    charset_cp932, charset_sjis_win, charset_sjis_2004, charset_sjis_mac, charset_sjis_mobile_docomo,
    charset_sjis_mobile_kddi, charset_sjis_mobile_softbank, charset_utf_8_mobile_docomo,
    charset_utf_8_mobile_kddi_a, charset_utf_8_mobile_kddi_b, charset_utf_8_mobile_softbank, charset_euc_cn,
    charset_cp936, charset_gb18030, charset_gb18030_2022, charset_euc_tw, charset_big_5, charset_cp950,
    charset_euc_kr, charset_uhc;

/* Appends the character, or BAD_BYTE. */
void charset_read(CharacterSet *charset, uint32_t bytes, StringBuilder *text);
/* Zero if it has no such character. Takes from `rest`, which may be NULL, what completes a cluster. */
uint32_t charset_write(CharacterSet *charset, uint32_t code, Span *rest);
