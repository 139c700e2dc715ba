/* Writing the numbers of binary formats, in the machine's own byte order. */
#pragma once

#include "base/text.h"

#include <elf.h>

static inline void put_bytes(Text *out, const void *bytes, size_t size)
{
    text_append(out, (Span){bytes, size});
}

static inline void put_u8(Text *out, uint8_t number)
{
    put_bytes(out, &number, sizeof number);
}

static inline void put_u16(Text *out, uint16_t number)
{
    put_bytes(out, &number, sizeof number);
}

static inline void put_u32(Text *out, uint32_t number)
{
    put_bytes(out, &number, sizeof number);
}

static inline void put_u64(Text *out, uint64_t number)
{
    put_bytes(out, &number, sizeof number);
}

static inline void put_terminated(Text *out, const char *text)
{
    put_bytes(out, text, strlen(text) + 1);
}

static inline void put_padding(Text *out, size_t alignment)
{
    while (out->length % alignment)
        put_u8(out, 0);
}

static inline void patch_u32(Text *out, size_t at, size_t number)
{
    memcpy(out->data + at, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

/* The linker's name for the engine's own header. Compiled code is for the same machine. */
extern const Elf64_Ehdr engine_elf_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));
