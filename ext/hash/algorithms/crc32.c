/*
 * CRC-32. Where the processor multiplies without carries, sixteen bytes at a time are folded onto later
 * ones: a block followed by n bits leaves the same remainder as its product with x^n modulo the
 * polynomial. Barrett reduction then takes the last block down to 32 bits. arm64 has an
 * instruction for this very polynomial. zlib does the rest.
 */
#include "ext/hash/algorithm.h"

#include <zlib.h>

#ifdef __x86_64__
#include <wmmintrin.h>

#define CARRYLESS __attribute__((target("pclmul")))

enum { BLOCK_SIZE = 16, STRIDE = 4 * BLOCK_SIZE };

static __m128i load_block(const char *bytes)
{
    return _mm_loadu_si128((const __m128i *)bytes);
}

static CARRYLESS __m128i fold(__m128i block, __m128i powers, __m128i onto)
{
    return _mm_clmulepi64_si128(block, powers, 0x00) ^ _mm_clmulepi64_si128(block, powers, 0x11) ^ onto;
}

static CARRYLESS __m128i low_word_times(__m128i block, int64_t factor)
{
    return _mm_clmulepi64_si128(block & _mm_cvtsi32_si128(-1), _mm_cvtsi64_si128(factor), 0x00);
}

/* The length is a positive multiple of BLOCK_SIZE. */
static CARRYLESS uint32_t add_blocks(uint32_t sum, const char *bytes, size_t length)
{
    const __m128i over_one_block = _mm_set_epi64x(0x0CCAA009E, 0x1751997D0);
    const __m128i over_four_blocks = _mm_set_epi64x(0x1C6E41596, 0x154442BD4);
    __m128i block = load_block(bytes) ^ _mm_cvtsi32_si128((int)~sum);
    size_t done = BLOCK_SIZE;
    if (length >= STRIDE) {
        __m128i second = load_block(bytes + 16), third = load_block(bytes + 32),
                fourth = load_block(bytes + 48);
        for (done = STRIDE; done + STRIDE <= length; done += STRIDE) {
            block = fold(block, over_four_blocks, load_block(bytes + done));
            second = fold(second, over_four_blocks, load_block(bytes + done + 16));
            third = fold(third, over_four_blocks, load_block(bytes + done + 32));
            fourth = fold(fourth, over_four_blocks, load_block(bytes + done + 48));
        }
        block =
            fold(fold(fold(block, over_one_block, second), over_one_block, third), over_one_block, fourth);
    }
    for (; done < length; done += BLOCK_SIZE)
        block = fold(block, over_one_block, load_block(bytes + done));

    block = _mm_clmulepi64_si128(block, over_one_block, 0x10) ^ _mm_srli_si128(block, 8);
    block = low_word_times(block, 0x163CD6124) ^ _mm_srli_si128(block, 4);
    __m128i quotient = low_word_times(block, 0x1F7011641);
    return ~(uint32_t)_mm_cvtsi128_si32(_mm_srli_si128(block ^ low_word_times(quotient, 0x1DB710641), 4));
}

static bool can_add_blocks(void)
{
    return __builtin_cpu_supports("pclmul");
}

#else
#include <arm_acle.h>
#include <sys/auxv.h>

enum { BLOCK_SIZE = sizeof(uint64_t) };

static __attribute__((target("+crc"))) uint32_t add_blocks(uint32_t sum, const char *bytes, size_t length)
{
    sum = ~sum;
    for (size_t done = 0; done < length; done += BLOCK_SIZE) {
        uint64_t block;
        memcpy(&block, bytes + done, sizeof block);
        sum = __crc32d(sum, block);
    }
    return ~sum;
}

static bool can_add_blocks(void)
{
    return getauxval(AT_HWCAP) & HWCAP_CRC32;
}
#endif

uint32_t crc32_add(uint32_t sum, Span bytes)
{
    size_t whole = bytes.length - bytes.length % BLOCK_SIZE;
    if (whole && can_add_blocks()) {
        sum = add_blocks(sum, bytes.data, whole);
        bytes = (Span){bytes.data + whole, bytes.length - whole};
    }
    return (uint32_t)crc32_z(sum, (const uint8_t *)bytes.data, bytes.length);
}
