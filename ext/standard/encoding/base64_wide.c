/*
 * Base64 in vectors. The alphabet is five runs of characters, so a digit and its value differ by one of five
 * shifts, which a table of sixteen bytes can hold. With AVX2, each 32-bit lane holds one group: three bytes,
 * or four digits of six bits. NEON's loads and stores deal the members of sixteen groups out to a vector
 * each. AVX-512 can permute any bytes, and so looks digits up in the whole alphabet.
 */
#include "ext/standard/encoding/base64_wide.h"

#include "ext/standard/string/lanes.h"

#ifdef __x86_64__

#include <immintrin.h>
#define WIDE __attribute__((target("avx2")))
typedef uint8_t Bytes __attribute__((vector_size(32)));

static WIDE Bytes look_up(Lanes table, Bytes indexes)
{
    return (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)indexes);
}

static WIDE Bytes excess_over(Bytes bytes, char limit)
{
    return (Bytes)_mm256_subs_epu8((__m256i)bytes, _mm256_set1_epi8(limit));
}

static WIDE Bytes at_most(Bytes bytes, char limit)
{
    return (Bytes)_mm256_min_epu8((__m256i)bytes, _mm256_set1_epi8(limit));
}

#else

#define WIDE
typedef uint8x16_t Bytes;

static Bytes look_up(Lanes table, Bytes indexes)
{
    return vqtbl1q_u8((Bytes)table, indexes);
}

static Bytes excess_over(Bytes bytes, char limit)
{
    return vqsubq_u8(bytes, vdupq_n_u8((uint8_t)limit));
}

static Bytes at_most(Bytes bytes, char limit)
{
    return vminq_u8(bytes, vdupq_n_u8((uint8_t)limit));
}

#endif

typedef signed char SignedBytes __attribute__((vector_size(sizeof(Bytes))));

/* The capitals share the first shift and the small letters the second; each later digit has its own. */
static WIDE Bytes digits_of(Bytes six)
{
    enum { N = '0' - 52 };
    const Lanes shifts = {'A', 'a' - 26, N, N, N, N, N, N, N, N, N, N, '+' - 62, '/' - 63};
    return six + look_up(shifts, excess_over(six, 51) - (Bytes)((SignedBytes)six > 25));
}

/* Zero just for digits. In a chart of ASCII with sixteen columns, their rows come in four shapes. */
static WIDE Bytes strays_in(Bytes text)
{
    enum { SIGNS = 1, NUMBERS = 2, A_TO_O = 4, P_TO_Z = 8, NONE = 16 };
    enum { ZERO = NUMBERS | P_TO_Z, TEN = A_TO_O | P_TO_Z, FULL = ZERO | TEN, SIGN = SIGNS | A_TO_O };
    const Lanes shape_of_row = {NONE, NONE, SIGNS, NUMBERS, A_TO_O, P_TO_Z, A_TO_O, P_TO_Z,
                                NONE, NONE, NONE,  NONE,    NONE,   NONE,   NONE,   NONE};
    const Lanes shapes_with_column = {ZERO, FULL, FULL, FULL, FULL,   FULL,   FULL,   FULL,
                                      FULL, FULL, TEN,  SIGN, A_TO_O, A_TO_O, A_TO_O, SIGN};
    return look_up(shape_of_row, text >> 4) & ~look_up(shapes_with_column, text & 15);
}

/* The row gives the shift. That of '+' takes '/' beyond 63, which is its value. */
static WIDE Bytes values_of(Bytes digits)
{
    const Lanes shift_of_row = {0, 0, 62 - '+', 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a'};
    return at_most(digits + look_up(shift_of_row, digits >> 4), 63);
}

#ifdef __x86_64__

/* A step reads or writes a little past its own bytes, so it needs some groups after it. */
enum { GROUPS_PER_STEP = 8, GROUPS_TOUCHED = 10 };

/*
 * Each 16-bit half of a lane has the twelve bits of two digits: the first half at its top, and the second at
 * its bottom. A multiplication shifts the two halves by different amounts.
 */
static WIDE Bytes split_groups(__m256i halves)
{
    __m256i upper = halves & _mm256_set1_epi32(63 << 10 | 63 << 6 << 16);
    __m256i lower = halves & _mm256_set1_epi32(63 << 4 | 63 << 16);
    return (Bytes)(_mm256_mulhi_epu16(upper, _mm256_set1_epi32(1 << 6 | 1 << 10 << 16)) |
                   _mm256_mullo_epi16(lower, _mm256_set1_epi32(1 << 4 | 1 << 8 << 16)));
}

#define SPLIT_GROUP(at) (at) + 1, (at), (at) + 2, (at) + 1

/* A shuffle stays within each half of a vector, so the 24 bytes are in its middle. */
static WIDE void encode_step(char *to, __m256i bytes)
{
    const __m256i order = _mm256_setr_epi8(SPLIT_GROUP(4), SPLIT_GROUP(7), SPLIT_GROUP(10), SPLIT_GROUP(13),
                                           SPLIT_GROUP(0), SPLIT_GROUP(3), SPLIT_GROUP(6), SPLIT_GROUP(9));
    _mm256_storeu_si256((__m256i *)to, (__m256i)digits_of(split_groups(_mm256_shuffle_epi8(bytes, order))));
}

static WIDE size_t encode_steps(char *to, const char *from, size_t groups)
{
    if (groups < GROUPS_TOUCHED)
        return 0;
    size_t steps = (groups - GROUPS_TOUCHED) / GROUPS_PER_STEP + 1;
    /* Only the later steps have bytes before their own to load. */
    encode_step(to, _mm256_set_m128i(_mm_loadu_si128((const __m128i *)(from + 12)),
                                     _mm_slli_si128(_mm_loadu_si128((const __m128i *)from), 4)));
#pragma GCC unroll 2
    for (size_t step = 1; step < steps; step++)
        encode_step(to + 32 * step, _mm256_loadu_si256((const __m256i *)(from + 24 * step - 4)));
    return steps * GROUPS_PER_STEP;
}

#define PACK_GROUP(n) 4 * (n) + 2, 4 * (n) + 1, 4 * (n)

static WIDE size_t decode_steps(char *to, const char *from, size_t groups)
{
    const Lanes pack = {PACK_GROUP(0), PACK_GROUP(1), PACK_GROUP(2), PACK_GROUP(3)};
    const __m256i order = _mm256_broadcastsi128_si256((__m128i)pack);
    size_t done = 0;
    for (; done + GROUPS_TOUCHED <= groups; done += GROUPS_PER_STEP, from += 32, to += 24) {
        Bytes text = (Bytes)_mm256_loadu_si256((const __m256i *)from);
        __m256i strays = (__m256i)strays_in(text);
        if (!_mm256_testz_si256(strays, strays))
            break;
        __m256i pairs = _mm256_maddubs_epi16((__m256i)values_of(text), _mm256_set1_epi16(1 << 8 | 64));
        __m256i bits = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 4096));
        __m256i bytes = _mm256_shuffle_epi8(bits, order);
        _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(bytes));
        _mm_storeu_si128((__m128i *)(to + 12), _mm256_extracti128_si256(bytes, 1));
    }
    return done;
}

#define WIDEST __attribute__((target("avx512vbmi,avx512bw")))

enum { WIDEST_GROUPS = 16 };

static const __mmask64 widest_bytes = (UINT64_C(1) << 3 * WIDEST_GROUPS) - 1;

#define FOR_16_GROUPS(X) \
    X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), X(8), X(9), X(10), X(11), X(12), X(13), X(14), X(15)
#define SPREAD_GROUP(n) 3 * (n) + 2, 3 * (n) + 1, 3 * (n), 0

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
        uint8x16x4_t out = {{digits_of(a >> 2), digits_of((a << 4 | b >> 4) & 63),
                             digits_of((b << 2 | c >> 6) & 63), digits_of(c & 63)}};
        vst4q_u8((uint8_t *)to + 4 * done, out);
    }
    return done;
}

size_t base64_decode_wide(char *to, Span text)
{
    size_t done = 0;
    for (; done + GROUPS_PER_STEP <= text.length / 4; done += GROUPS_PER_STEP) {
        uint8x16x4_t in = vld4q_u8((const uint8_t *)text.data + 4 * done);
        if (vmaxvq_u8(strays_in(in.val[0]) | strays_in(in.val[1]) | strays_in(in.val[2]) |
                      strays_in(in.val[3])))
            break;
        Bytes a = values_of(in.val[0]), b = values_of(in.val[1]), c = values_of(in.val[2]),
              d = values_of(in.val[3]);
        vst3q_u8((uint8_t *)to + 3 * done, ((uint8x16x3_t){{a << 2 | b >> 4, b << 4 | c >> 2, c << 6 | d}}));
    }
    return done;
}

#endif
