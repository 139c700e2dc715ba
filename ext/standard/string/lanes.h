/* Sixteen bytes at a time, in the compiler's portable vectors. A comparison sets every bit of a lane. */
#pragma once

#include "vm/value/bytes.h"

#ifdef __ARM_NEON
#include <arm_neon.h>
#endif

enum { LANE_COUNT = 16 };

typedef signed char Lanes __attribute__((vector_size(LANE_COUNT)));

ALWAYS_INLINE Lanes lanes_load(const char *from)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof(lanes));
    return lanes;
}

ALWAYS_INLINE Lanes lanes_of(char c)
{
    return (Lanes){0} + (signed char)c;
}

/* The top bit of each lane, the first lane's lowest. */
ALWAYS_INLINE unsigned lanes_mask(Lanes lanes)
{
#ifdef __ARM_NEON
    const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = vcltzq_s8((int8x16_t)lanes) & weights;
    bits = vpaddq_u8(bits, bits);
    bits = vpaddq_u8(bits, bits);
    return vgetq_lane_u16((uint16x8_t)vpaddq_u8(bits, bits), 0);
#else
    typedef char PlainLanes __attribute__((vector_size(LANE_COUNT)));
    return (unsigned)__builtin_ia32_pmovmskb128((PlainLanes)lanes);
#endif
}

/* The same with MARK_BITS for each lane. NEON makes four with one narrowing shift, sooner than it makes one.
 */
#ifdef __ARM_NEON
enum { MARK_BITS = 4 };

ALWAYS_INLINE uint64_t lanes_marks(Lanes lanes)
{
    return (uint64_t)vshrn_n_u16((uint16x8_t)vcltzq_s8((int8x16_t)lanes), 4);
}
#else
enum { MARK_BITS = 1 };

ALWAYS_INLINE uint64_t lanes_marks(Lanes lanes)
{
    return lanes_mask(lanes);
}
#endif

/* Fewer than sixteen bytes, then zeroes. Two loads overlap, so that nothing outside the text is touched. */
ALWAYS_INLINE Lanes lanes_load_short(Span text)
{
    typedef uint64_t Halves __attribute__((vector_size(LANE_COUNT)));
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t length = text.length;
    uint64_t low = 0;
    uint64_t high = 0;
    if (length > 8) {
        low = bytes_load64(text.data);
        high = bytes_load64(text.data + length - 8) >> (16 - length) * 8;
    } else if (length >= 4) {
        low = bytes_load32(text.data) | (uint64_t)bytes_load32(text.data + length - 4) << (length - 4) * 8;
    } else if (length) {
        low = bytes[0] | bytes[length / 2] << length / 2 * 8 | bytes[length - 1] << (length - 1) * 8;
    }
    return (Lanes)(Halves){low, high};
}

/* The offset of the first byte whose lane `test` marks, or the length. */
ALWAYS_INLINE size_t lanes_scan(Span text, Lanes (*test)(Lanes))
{
    if (text.length < LANE_COUNT)
        return (size_t)__builtin_ctzll(lanes_marks(test(lanes_load_short(text))) |
                                       UINT64_C(1) << text.length * MARK_BITS) /
               MARK_BITS;
    size_t last = text.length - LANE_COUNT;
    for (size_t at = 0;; at = MIN(at + LANE_COUNT, last)) {
        uint64_t marks = lanes_marks(test(lanes_load(text.data + at)));
        if (marks)
            return at + (size_t)__builtin_ctzll(marks) / MARK_BITS;
        if (at == last)
            return text.length;
    }
}

/* A bit for each place of `byte` among the sixteen bytes from `at` on, or as many as the text has. */
ALWAYS_INLINE unsigned lanes_places(Span text, size_t at, char byte)
{
    size_t left = text.length - at;
    if (left >= LANE_COUNT)
        return lanes_mask(lanes_load(text.data + at) == lanes_of(byte));
    if (at)
        return lanes_mask(lanes_load(text.data + text.length - LANE_COUNT) == lanes_of(byte)) >>
               (LANE_COUNT - left);
    return lanes_mask(lanes_load_short(text) == lanes_of(byte)) & ((1U << left) - 1);
}

/* Visits each place of one byte; where they are close together, that beats a search for each. */
typedef struct ByteCursor {
    Span text;
    size_t block;
    unsigned places;
    char byte;
} ByteCursor;

ALWAYS_INLINE ByteCursor byte_cursor(Span text, char byte)
{
    return (ByteCursor){text, 0, lanes_places(text, 0, byte), byte};
}

/* NULL at the end. */
ALWAYS_INLINE const char *byte_cursor_next(ByteCursor *cursor)
{
    while (!cursor->places) {
        cursor->block += LANE_COUNT;
        if (cursor->block >= cursor->text.length)
            return NULL;
        cursor->places = lanes_places(cursor->text, cursor->block, cursor->byte);
    }
    const char *place = cursor->text.data + cursor->block + __builtin_ctz(cursor->places);
    cursor->places &= cursor->places - 1;
    return place;
}

ALWAYS_INLINE Lanes lanes_beyond_ascii(Lanes lanes)
{
    return lanes;
}

static inline size_t span_ascii_prefix(Span text)
{
    return lanes_scan(text, lanes_beyond_ascii);
}
