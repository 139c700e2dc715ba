/* For the tests of an assembler: compares Capstone's reading of the code with what was asked for. */
#pragma once

#include "vasm/emit/assembler.h"

#include <capstone/capstone.h>
#include <criterion/criterion.h>

enum { HOT_ADDRESS = 0x100000, COLD_ADDRESS = 0x500000, MOST_BYTES = 4 << 20 };

static Arena arena;
static Assembler *as;
static Text expected;

static inline void listing_tear_down(void)
{
    arena_free(&arena);
    text_free(&expected);
}

static inline PRINTF_LIKE(1, 2) const char *format(const char *pattern, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_vprintf(&text, pattern, arguments);
    va_end(arguments);
    const char *copy = arena_copy_span(&arena, text_span(&text)).data;
    text_free(&text);
    return copy;
}

#define EXPECT(...) text_printf(&expected, "%s\n", format(__VA_ARGS__))

/* The hot area, one instruction on a line. All of it must decode. */
static inline const char *listing_of(cs_arch architecture, cs_mode mode, uint32_t *hot_size)
{
    static uint8_t bytes[2][MOST_BYTES];
    *hot_size = assembler_settle(as).hot;
    assembler_write(as, (CodeSpace){(uint8_t *)HOT_ADDRESS, bytes[0], MOST_BYTES},
                    (CodeSpace){(uint8_t *)COLD_ADDRESS, bytes[1], MOST_BYTES}, NULL);
    csh capstone;
    cr_assert_eq(cs_open(architecture, mode, &capstone), CS_ERR_OK);
    cs_insn *it = cs_malloc(capstone);
    Text text = {0};
    const uint8_t *at = bytes[0];
    size_t left = *hot_size;
    for (uint64_t address = HOT_ADDRESS; cs_disasm_iter(capstone, &at, &left, &address, it);)
        text_printf(&text, "%s%s%s\n", it->mnemonic, *it->op_str ? " " : "", it->op_str);
    cr_assert_eq(left, 0, "the code does not decode at offset %zu", *hot_size - left);
    const char *copy = arena_copy_span(&arena, text_span(&text)).data;
    text_free(&text);
    cs_free(it, 1);
    cs_close(&capstone);
    return copy;
}

/* Gives the size of the hot area. */
static inline uint32_t listing_check(cs_arch architecture, cs_mode mode)
{
    uint32_t size;
    const char *actual = listing_of(architecture, mode, &size);
    for (const char *wanted = text_chars(&expected); *wanted || *actual;) {
        int length = (int)strcspn(wanted, "\n");
        if (strncmp(wanted, actual, (size_t)length + 1) != 0)
            cr_assert_fail("expected `%.*s`, but it reads as `%.*s`", length, wanted,
                           (int)strcspn(actual, "\n"), actual);
        wanted += length + 1;
        actual += length + 1;
    }
    return size;
}
