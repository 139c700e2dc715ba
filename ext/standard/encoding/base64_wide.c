/*
 * Base64 with AVX2. Each 32-bit lane holds one group: three bytes, or four digits of six bits.
 * The alphabet is five runs of characters, so comparisons translate it without a table.
 */
#include "ext/standard/encoding/base64_wide.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WIDE __attribute__((target("avx2")))

typedef signed char Bytes __attribute__((vector_size(32)));
typedef uint32_t Groups __attribute__((vector_size(32)));

/* A step reads or writes a little past its own bytes, so it needs some groups after it. */
enum { GROUPS_PER_STEP = 8, GROUPS_TOUCHED = 10 };

static WIDE Bytes shuffle_halves(Bytes bytes, __m128i order)
{
    return (Bytes)_mm256_shuffle_epi8((__m256i)bytes, _mm256_broadcastsi128_si256(order));
}

static WIDE size_t encode_steps(char *to, const char *from, size_t groups)
{
    size_t done = 0;
    for (; done + GROUPS_TOUCHED <= groups; done += GROUPS_PER_STEP, from += 24, to += 32) {
        Bytes bytes = (Bytes)_mm256_loadu2_m128i((const __m128i *)(from + 12), (const __m128i *)from);
        Groups bits = (Groups)shuffle_halves(
            bytes, _mm_setr_epi8(2, 1, 0, -1, 5, 4, 3, -1, 8, 7, 6, -1, 11, 10, 9, -1));
        Bytes six =
            (Bytes)(bits >> 18 | (bits >> 4 & 0x3F00) | (bits << 10 & 0x3F0000) | (bits << 24 & 0x3F000000));
        Bytes shift = 'A' + ((six > 25) & ('a' - 26 - 'A')) + ((six > 51) & ('0' - 52 - ('a' - 26))) +
                      ((six > 61) & ('+' - 62 - ('0' - 52))) + ((six > 62) & ('/' - 63 - ('+' - 62)));
        _mm256_storeu_si256((__m256i *)to, (__m256i)(six + shift));
    }
    return done;
}

static WIDE size_t decode_steps(char *to, const char *from, size_t groups)
{
    size_t done = 0;
    for (; done + GROUPS_TOUCHED <= groups; done += GROUPS_PER_STEP, from += 32, to += 24) {
        Bytes text = (Bytes)_mm256_loadu_si256((const __m256i *)from);
        Bytes shift = ((text >= 'A') & (text <= 'Z') & -'A') | ((text >= 'a') & (text <= 'z') & (26 - 'a')) |
                      ((text >= '0') & (text <= '9') & (52 - '0')) | ((text == '+') & (62 - '+')) |
                      ((text == '/') & (63 - '/'));
        if (_mm256_movemask_epi8((__m256i)(shift == 0)))
            break;
        __m256i pairs = _mm256_maddubs_epi16((__m256i)(text + shift), _mm256_set1_epi16(1 << 8 | 64));
        Bytes bits = (Bytes)_mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 4096));
        Bytes bytes =
            shuffle_halves(bits, _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
        _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128((__m256i)bytes));
        _mm_storeu_si128((__m128i *)(to + 12), _mm256_extracti128_si256((__m256i)bytes, 1));
    }
    return done;
}

size_t base64_encode_wide(char *to, Span bytes)
{
    return __builtin_cpu_supports("avx2") ? encode_steps(to, bytes.data, bytes.length / 3) : 0;
}

size_t base64_decode_wide(char *to, Span text)
{
    return __builtin_cpu_supports("avx2") ? decode_steps(to, text.data, text.length / 4) : 0;
}

#else

size_t base64_encode_wide(char *to, Span bytes)
{
    return 0;
}

size_t base64_decode_wide(char *to, Span text)
{
    return 0;
}

#endif
