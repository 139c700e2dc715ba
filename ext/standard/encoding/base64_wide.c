/*
 * Base64 in vectors. The alphabet is five runs of characters, so comparisons translate it without a table.
 * With AVX2, each 32-bit lane holds one group: three bytes, or four digits of six bits. NEON's loads and
 * stores deal the members of sixteen groups out to a vector each. AVX-512 can permute any bytes, and so
 * looks digits up in a table.
 */
#include "ext/standard/encoding/base64_wide.h"

#ifdef __x86_64__
#include <immintrin.h>
#define WIDE __attribute__((target("avx2")))
typedef signed char Bytes __attribute__((vector_size(32)));
#else
#include <arm_neon.h>
#define WIDE
typedef signed char Bytes __attribute__((vector_size(16)));
#endif

static WIDE Bytes digits_of(Bytes six)
{
    return six + 'A' + ((six > 25) & ('a' - 26 - 'A')) + ((six > 51) & ('0' - 52 - ('a' - 26))) +
           ((six > 61) & ('+' - 62 - ('0' - 52))) + ((six > 62) & ('/' - 63 - ('+' - 62)));
}

/* What takes each digit to its value, and zero for anything else. */
static WIDE Bytes shifts_of(Bytes text)
{
    return ((text >= 'A') & (text <= 'Z') & -'A') | ((text >= 'a') & (text <= 'z') & (26 - 'a')) |
           ((text >= '0') & (text <= '9') & (52 - '0')) | ((text == '+') & (62 - '+')) |
           ((text == '/') & (63 - '/'));
}

#ifdef __x86_64__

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
        _mm256_storeu_si256((__m256i *)to, (__m256i)digits_of(six));
    }
    return done;
}

static WIDE size_t decode_steps(char *to, const char *from, size_t groups)
{
    size_t done = 0;
    for (; done + GROUPS_TOUCHED <= groups; done += GROUPS_PER_STEP, from += 32, to += 24) {
        Bytes text = (Bytes)_mm256_loadu_si256((const __m256i *)from);
        Bytes shift = shifts_of(text);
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

#define WIDEST __attribute__((target("avx512vbmi,avx512bw")))

enum { WIDEST_GROUPS = 16 };

static const __mmask64 widest_bytes = (UINT64_C(1) << 3 * WIDEST_GROUPS) - 1;

#define FOR_16_GROUPS(X) \
    X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), X(8), X(9), X(10), X(11), X(12), X(13), X(14), X(15)
#define SPREAD_GROUP(n) 3 * (n) + 2, 3 * (n) + 1, 3 * (n), 0
#define PACK_GROUP(n) 4 * (n) + 2, 4 * (n) + 1, 4 * (n)

static WIDEST size_t encode_widest(char *to, const char *from, size_t groups)
{
    static const char spread[64] = {FOR_16_GROUPS(SPREAD_GROUP)};
    const __m512i order = _mm512_loadu_si512(spread), digits = _mm512_loadu_si512(base64_digits);
    const __m512i offsets = _mm512_set1_epi64(0x20262C3200060C12); /* of the digits' bits, in two groups */
    size_t done = 0;
    for (; done + WIDEST_GROUPS <= groups; done += WIDEST_GROUPS) {
        __m512i bits = _mm512_permutexvar_epi8(order, _mm512_maskz_loadu_epi8(widest_bytes, from + 3 * done));
        _mm512_storeu_si512(to + 4 * done,
                            _mm512_permutexvar_epi8(_mm512_multishift_epi64_epi8(offsets, bits), digits));
    }
    return done;
}

static WIDEST size_t decode_widest(char *to, const char *from, size_t groups)
{
    static const char pack[64] = {FOR_16_GROUPS(PACK_GROUP)};
    const __m512i order = _mm512_loadu_si512(pack);
    const __m512i low = _mm512_loadu_si512(base64_values), high = _mm512_loadu_si512(base64_values + 64);
    size_t done = 0;
    for (; done + WIDEST_GROUPS <= groups; done += WIDEST_GROUPS) {
        __m512i text = _mm512_loadu_si512(from + 4 * done);
        __m512i values = _mm512_permutex2var_epi8(low, text, high);
        if (_mm512_movepi8_mask(text) | _mm512_testn_epi8_mask(values, values))
            break;
        __m512i pairs = _mm512_maddubs_epi16(_mm512_and_si512(values, _mm512_set1_epi8(63)),
                                             _mm512_set1_epi16(1 << 8 | 64));
        __m512i bits = _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 4096));
        _mm512_mask_storeu_epi8(to + 3 * done, widest_bytes, _mm512_permutexvar_epi8(order, bits));
    }
    return done;
}

size_t base64_encode_wide(char *to, Span bytes)
{
    if (bytes.length / 3 >= WIDEST_GROUPS && __builtin_cpu_supports("avx512vbmi"))
        return encode_widest(to, bytes.data, bytes.length / 3);
    return __builtin_cpu_supports("avx2") ? encode_steps(to, bytes.data, bytes.length / 3) : 0;
}

size_t base64_decode_wide(char *to, Span text)
{
    if (text.length / 4 >= WIDEST_GROUPS && __builtin_cpu_supports("avx512vbmi"))
        return decode_widest(to, text.data, text.length / 4);
    return __builtin_cpu_supports("avx2") ? decode_steps(to, text.data, text.length / 4) : 0;
}

#else

enum { GROUPS_PER_STEP = 16 };

size_t base64_encode_wide(char *to, Span bytes)
{
    size_t done = 0;
    for (; done + GROUPS_PER_STEP <= bytes.length / 3; done += GROUPS_PER_STEP) {
        uint8x16x3_t in = vld3q_u8((const uint8_t *)bytes.data + 3 * done);
        uint8x16_t a = in.val[0], b = in.val[1], c = in.val[2];
        int8x16x4_t out = {{digits_of((Bytes)(a >> 2)), digits_of((Bytes)((a << 4 | b >> 4) & 63)),
                            digits_of((Bytes)((b << 2 | c >> 6) & 63)), digits_of((Bytes)(c & 63))}};
        vst4q_s8((int8_t *)to + 4 * done, out);
    }
    return done;
}

size_t base64_decode_wide(char *to, Span text)
{
    size_t done = 0;
    for (; done + GROUPS_PER_STEP <= text.length / 4; done += GROUPS_PER_STEP) {
        int8x16x4_t in = vld4q_s8((const int8_t *)text.data + 4 * done);
        Bytes shifts[] = {shifts_of(in.val[0]), shifts_of(in.val[1]), shifts_of(in.val[2]),
                          shifts_of(in.val[3])};
        if (vmaxvq_u8(
                (uint8x16_t)((shifts[0] == 0) | (shifts[1] == 0) | (shifts[2] == 0) | (shifts[3] == 0))))
            break;
        uint8x16_t a = (uint8x16_t)(in.val[0] + shifts[0]), b = (uint8x16_t)(in.val[1] + shifts[1]);
        uint8x16_t c = (uint8x16_t)(in.val[2] + shifts[2]), d = (uint8x16_t)(in.val[3] + shifts[3]);
        vst3q_u8((uint8_t *)to + 3 * done, ((uint8x16x3_t){{a << 2 | b >> 4, b << 4 | c >> 2, c << 6 | d}}));
    }
    return done;
}

#endif
