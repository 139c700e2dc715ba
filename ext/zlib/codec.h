/* zlib's streams, on the request's heap so that a fatal error leaks nothing. */
#pragma once

#include "vm/value/string_builder.h"

#define ZLIB_CONST
#include <zlib.h>

/* As zlib's window bits, which also choose the framing. */
typedef enum Framing {
    FRAMING_RAW = -MAX_WBITS,
    FRAMING_ZLIB = MAX_WBITS,
    FRAMING_GZIP = MAX_WBITS + 16,
    FRAMING_ZLIB_OR_GZIP = MAX_WBITS + 32,
} Framing;

typedef struct Codec {
    z_stream z;
    bool deflates;
    bool has_ended;
} Codec;

typedef struct DeflateOptions {
    int window_bits, level, memory_level, strategy;
} DeflateOptions;

/* These give NULL if zlib refuses the options. */
Codec *codec_new_deflater(DeflateOptions options);
Codec *codec_new_inflater(int window_bits);
/* Does nothing for NULL. */
void codec_free(Codec *codec);

static inline DeflateOptions deflate_options(Framing framing, int level)
{
    return (DeflateOptions){framing, level, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY};
}

static inline void codec_feed(Codec *codec, Span input)
{
    codec->z.next_in = (const Bytef *)input.data;
    codec->z.avail_in = (uInt)input.length;
}

/* Appends what the input so far gives, until `output` is `limit` bytes long. Returns zlib's last status. */
int codec_run(Codec *codec, int flush, StringBuilder *output, size_t limit);
/* The same for `input` and without a limit. False if the data is bad. */
bool codec_add(Codec *codec, Span input, int flush, StringBuilder *output);

/* A library's allocator on the request's heap. */
void *codec_allocate(size_t count, size_t size);
void codec_deallocate(void *unused, void *block);

/* Of the argument `$encoding`; false after a ValueError. */
bool framing_check_argument(int64_t encoding, uint32_t position);
