/* What each family of encodings provides to encoding.c. */
#pragma once

#include "ext/mbstring/encoding.h"

typedef struct Encoder {
    const Encoding *encoding;
    StringBuilder *bytes;
    Span rest;      /* the text still to come, of which a codec may take more */
    uint32_t state; /* these three are the codec's, and start as zero */
    uint32_t bits, bit_count;
} Encoder;

struct Codec {
    void (*decode)(const Encoding *encoding, Span bytes, StringBuilder *text);
    /* False if it has no such character. */
    bool (*encode)(Encoder *encoder, uint32_t code);
    /* Returns to the initial state. Only stateful codecs have it. */
    void (*finish)(Encoder *encoder);
    /* Optional: whether bytes that decode without error also keep the stricter rules for writing them. */
    bool (*is_well_formed)(const Encoding *encoding, Span bytes);
    /* Optional: encodes much of `rest` in one go, up to some character that it leaves to `encode`. */
    void (*encode_run)(Encoder *encoder);
};

#define BASE64_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

enum { HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00, FIRST_ASTRAL = 0x10000 };

static inline uint32_t join_surrogates(uint32_t high, uint32_t low)
{
    return FIRST_ASTRAL + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

static inline uint32_t load_big_endian(const char *bytes, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | (unsigned char)bytes[i];
    return number;
}

/* The variants of ISO-2022-JP. */
typedef enum JapaneseVariant {
    JP_PLAIN,
    JP_JIS,
    JP_MS,
    JP_2004,
    JP_KDDI,
    JP_CP50220,
    JP_CP50221,
    JP_CP50222
} JapaneseVariant;
