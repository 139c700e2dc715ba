/* Sixteen bytes at a time, in the compiler's portable vectors. A comparison sets every bit of a lane. */
#pragma once

#include "base/base.h"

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
#ifdef __SSE2__
    typedef char PlainLanes __attribute__((vector_size(LANE_COUNT)));
    return (unsigned)__builtin_ia32_pmovmskb128((PlainLanes)lanes);
#else
    const uint64_t top_bits = 0x8080808080808080U;
    const uint64_t gather = 0x0002040810204081U;
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof(halves));
    return (unsigned)((halves[0] & top_bits) * gather >> 56 | ((halves[1] & top_bits) * gather >> 56) << 8);
#endif
}

/*
 * The offset of the first byte whose lane `test` marks, or the length. A text shorter than a vector
 * is read as two overlapping halves, so that nothing outside it is touched.
 */
ALWAYS_INLINE size_t lanes_scan(Span text, Lanes (*test)(Lanes))
{
    if (text.length >= LANE_COUNT) {
        size_t last = text.length - LANE_COUNT;
        for (size_t at = 0;; at = MIN(at + LANE_COUNT, last)) {
            unsigned mask = lanes_mask(test(lanes_load(text.data + at)));
            if (mask)
                return at + (size_t)__builtin_ctz(mask);
            if (at == last)
                return text.length;
        }
    }
    typedef uint64_t Halves __attribute__((vector_size(LANE_COUNT)));
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t length = text.length;
    uint64_t low = 0;
    uint64_t high = 0;
    if (length > 8) {
        memcpy(&low, bytes, 8);
        memcpy(&high, bytes + length - 8, 8);
        high >>= (16 - length) * 8;
    } else if (length >= 4) {
        uint32_t head;
        uint32_t tail;
        memcpy(&head, bytes, 4);
        memcpy(&tail, bytes + length - 4, 4);
        low = head | (uint64_t)tail << (length - 4) * 8;
    } else if (length) {
        low = bytes[0] | bytes[length / 2] << length / 2 * 8 | bytes[length - 1] << (length - 1) * 8;
    }
    return (size_t)__builtin_ctz(lanes_mask(test((Lanes)(Halves){low, high})) | 1U << length);
}

ALWAYS_INLINE Lanes lanes_beyond_ascii(Lanes lanes)
{
    return lanes;
}

static inline size_t span_ascii_prefix(Span text)
{
    return lanes_scan(text, lanes_beyond_ascii);
}
